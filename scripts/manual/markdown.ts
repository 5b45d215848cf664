import { type HelpBlock, type HelpPage, spansOf } from '#shared/help/topic';

function escaped(words: string): string {
  return spansOf(words)
    .map(({ style, text }) => {
      if (style === 'name') return `\`${text.replaceAll('|', '\\|')}\``;
      const plain = text.replace(/[\\`*_<|[\]]/g, '\\$&');
      return style === 'label' ? `**${plain}**` : plain;
    })
    .join('');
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
  const sections = topics.flatMap((topic) => [
    ...(topic.title === title ? [] : [`## ${topic.title}`]),
    ...topic.blocks.map(blockText),
  ]);
  return [`# ${title}`, '<!-- Generated from shared/help. -->', ...sections].join('\n\n');
}
