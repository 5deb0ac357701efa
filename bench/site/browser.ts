import { Agent, type IncomingMessage, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import type { PublicBoard } from '../../src-shared/contract/site-types.ts';

const boundary = 'between-the-parts-of-an-upload';

/** A contestant's browser, as bare as can be: five hundred of them share the machine that is being measured. */
export class Browser {
  /** Whether its stream has told of an accepted submission. */
  sawAccepted = false;
  private readonly address: string;
  private readonly agent = new Agent({ keepAlive: true });
  private cookie = '';
  private etag = '';

  constructor(address: string) {
    this.address = address;
  }

  async signIn(code: string): Promise<void> {
    const response = await this.post('signIn', { code });
    [this.cookie] = (response.resume().headers['set-cookie'] ?? [''])[0].split(';');
  }

  /** With `watchesBoard` it fetches the leaderboard whenever that changes, as the page does. */
  async listen(watchesBoard: boolean): Promise<void> {
    const stream = (await this.post('live', undefined)).setEncoding('utf8').on('error', () => {});
    let tail = '';
    stream.on('data', (text: string) => {
      this.sawAccepted ||= (tail + text).includes('"verdict":"AC"');
      tail = text.slice(-20);
      if (watchesBoard && text.includes('"boardTag"')) void this.refreshBoard().catch(() => {});
    });
  }

  /** Returns the submission's id. */
  async submit(token: string, program: Uint8Array): Promise<number> {
    const json = { problem: 'string', token, files: [{ name: 'program', data: {} }] };
    const data = JSON.stringify({ json, maps: [['files', 0, 'data']] });
    const part = (name: string): string => `--${boundary}\r\nContent-Disposition: form-data; name=${name}\r\n\r\n`;
    const head = Buffer.from(`${part('"data"')}${data}\r\n${part('"0"; filename="program"')}`);
    const body = Buffer.concat([head, program, Buffer.from(`\r\n--${boundary}--\r\n`)]);
    const response = await this.send('submit', { 'content-type': `multipart/form-data; boundary=${boundary}` }, body);
    return (JSON.parse(String(await buffer(response))) as { json: { id: number } }).json.id;
  }

  /** The whole leaderboard, ready to be drawn. */
  async board(): Promise<PublicBoard> {
    const packed = await buffer(await this.send('board', { 'accept-encoding': 'gzip' }));
    return (JSON.parse(String(gunzipSync(packed))) as { json: PublicBoard }).json;
  }

  close(): void {
    this.agent.destroy();
  }

  private async refreshBoard(): Promise<void> {
    const response = await this.send('board', { 'accept-encoding': 'gzip', 'if-none-match': this.etag });
    this.etag = response.resume().headers.etag ?? '';
  }

  private post(route: string, json: unknown): Promise<IncomingMessage> {
    return this.send(route, { 'content-type': 'application/json' }, Buffer.from(JSON.stringify({ json })));
  }

  private send(route: string, headers: Record<string, string>, body?: Buffer): Promise<IncomingMessage> {
    const options = { method: body ? 'POST' : 'GET', agent: this.agent, headers: { ...headers, cookie: this.cookie } };
    return new Promise((resolve, reject) => {
      const answered = (response: IncomingMessage): void => {
        if ((response.statusCode ?? 500) < 400) return resolve(response);
        buffer(response).then((text) => reject(new Error(`${route} was refused: ${text}`)), reject);
      };
      request(`${this.address}/api/${route}`, options, answered).on('error', reject).end(body);
    });
  }
}
