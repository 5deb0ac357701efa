import { XMLParser } from 'fast-xml-parser';
import { messageOf } from '../../../../src-shared/errors.ts';
import { decimal } from '../../tasks/compare-output.ts';
import type { Tree } from '../tree.ts';

type Node = Record<string, unknown>;

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  parseTagValue: false,
  htmlEntities: true,
  alwaysCreateTextNode: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

/** An element of problem.xml. One that is not there has no children, attributes or text. */
export class Element {
  private readonly node: Node;
  private readonly tree: Tree;

  static async root(tree: Tree): Promise<Element> {
    const text = await tree.text('problem.xml');
    let root: Element | undefined;
    try {
      [root] = new Element(parser.parse(text.trim(), true), tree).all('problem');
    } catch (error) {
      throw tree.fault(`problem.xml is not valid XML: ${messageOf(error)}`);
    }
    if (!root) throw tree.fault('problem.xml has no <problem>. Give a package that Polygon made.');
    return root;
  }

  private constructor(node: Node, tree: Tree) {
    this.node = node;
    this.tree = tree;
  }

  /** The elements at a path such as `assets/solutions/solution`. */
  all(path: string): Element[] {
    const nodes = path
      .split('/')
      .reduce((found, name) => found.flatMap((node) => (node[name] ?? []) as Node[]), [this.node]);
    return nodes.map((node) => new Element(node, this.tree));
  }

  one(path: string): Element {
    return this.all(path)[0] ?? new Element({}, this.tree);
  }

  /** An attribute, as `@name`, or the text of a child. */
  get(name: string): string {
    return name.startsWith('@') ? String(this.node[name] ?? '').trim() : this.one(name).text();
  }

  text(): string {
    return String(this.node['#text'] ?? '').trim();
  }

  number(name: string, min: number, max: number): number | null {
    const text = this.get(name);
    if (text === '') return null;
    if (decimal.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw this.tree.fault(
      `${name.replace('@', '')} in problem.xml should be a number from ${min} to ${max}, and is "${text.slice(0, 60)}".`,
    );
  }
}
