import { readdirSync } from 'node:fs';
import { projectPath } from './imports.js';

/** A task is named as its folder in the engine is, so a new one is covered as soon as it exists. */
const TASK_NAMES = readdirSync(new URL('../../electron/engine/tasks', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

const OWN_FILE = /^(?:electron\/engine|shared|shared\/specs)\/tasks\/([^/.]+)/;
const EQUALITY = ['===', '!==', '==', '!='];
const SEARCHES = ['includes', 'indexOf', 'has', 'startsWith', 'endsWith'];

/** The texts that an expression spells out: one, or those of a list or a set. */
function textsIn(node) {
  if (node?.type === 'Literal') return [node.value];
  if (node?.type === 'TemplateLiteral') return node.expressions.length === 0 ? [node.quasis[0].value.cooked] : [];
  if (node?.type === 'ArrayExpression') return node.elements.flatMap(textsIn);
  if (node?.type === 'NewExpression') return node.arguments.flatMap(textsIn);
  return node?.type === 'TSAsExpression' || node?.type === 'TSSatisfiesExpression' ? textsIn(node.expression) : [];
}

/** An ESLint rule: only a task's own folders and spec compare anything with its name. */
export const taskComparison = {
  meta: {
    type: 'problem',
    schema: [],
    messages: { compared: "Don't compare with '{{name}}' here: ask the task's object or its spec." },
  },
  create(context) {
    const ownTask = OWN_FILE.exec(projectPath(context.filename))?.[1];

    /** What a variable was declared as, so that a name or a list kept in a constant is seen too. */
    function declaredAs(node) {
      if (node?.type !== 'Identifier') return node;
      let scope = context.sourceCode.getScope(node);
      while (scope && !scope.set.has(node.name)) scope = scope.upper;
      const declaration = scope?.set.get(node.name).defs[0]?.node;
      return declaration?.id?.type === 'Identifier' ? declaration.init : undefined;
    }

    function check(node, ...operands) {
      const texts = operands.map(declaredAs).flatMap(textsIn);
      const name = texts.find((text) => text !== ownTask && TASK_NAMES.includes(text));
      if (name) context.report({ node, messageId: 'compared', data: { name } });
    }

    const listeners = {
      BinaryExpression: (node) => EQUALITY.includes(node.operator) && check(node, node.left, node.right),
      SwitchCase: (node) => check(node, node.test),
      CallExpression(node) {
        if (SEARCHES.includes(node.callee.property?.name)) check(node, node.callee.object, node.arguments[0]);
      },
    };
    const { defineTemplateBodyVisitor } = context.sourceCode.parserServices;
    return defineTemplateBodyVisitor?.(listeners, listeners) ?? listeners;
  },
};
