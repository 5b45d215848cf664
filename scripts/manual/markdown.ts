import type { HelpBlock, HelpPage } from '#shared/help/topic';

function escaped(text: string): string {
  return text.replace(/[\\`*_<|[\]]/g, '\\$&');
}

function blockText(block: HelpBlock): string {
  const line = (cells: string[]): string => `| ${cells.map(escaped).join(' | ')} |`;
  switch (block.kind) {
    case 'text':
      return escaped(block.text);
    case 'formula':
      return `\`\`\`text\n${block.text}\n\`\`\``;
    case 'list':
      return block.items.map((item) => `- ${escaped(item)}`).join('\n');
    case 'table':
      return [block.header, block.header.map(() => '---'), ...block.rows].map(line).join('\n');
  }
}

export function markdownOf({ title, topics }: HelpPage): string {
  const sections = topics.flatMap((topic) => [`## ${topic.title}`, ...topic.blocks.map(blockText)]);
  return [
    `# ${title}`,
    '<!-- Written by `npm run manual` from shared/help, which the app shows too. -->',
    ...sections,
  ].join('\n\n');
}
