// Serves the heuristic over the decision API, with no key:
//
//   node examples/decision/server.ts [PORT [MILLISECONDS-A-MOVE]]
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { decide, type Request } from './heuristic.ts';

/** The status and the body of the reply. The two paths differ as their two providers do. */
export function answer(path: string | undefined, request: Request): [number, object] {
  if (path !== '/v1/systemone' && path !== '/v1/evaluate') return [404, { error: 'no such path' }];
  const move = decide(request);
  if (path === '/v1/evaluate') return [200, { model: 'heuristic', answers: { move }, usage: { inputTokens: 0, outputTokens: 0 } }];
  const confidence = move.probabilities[move.choice];
  return [200, { model: 'heuristic', answers: { move: { ...move, confidence } }, usage: { input_tokens: 0, output_tokens: 0 } }];
}

async function handle(pause: number, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [status, body] = await json(request)
    .then((question) => answer(request.url, question as Request))
    .catch(() => [422, { error: 'not a choice between moves of chess' }] as const);
  if (pause > 0) await setTimeout(pause);
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
}

if (import.meta.main) {
  const [port = 8090, pause = 0] = process.argv.slice(2).map(Number);
  const server = createServer((request, response) => void handle(pause, request, response));
  server.listen(port, '127.0.0.1', () => {
    const { port: bound } = server.address() as { port: number };
    console.log(`The model is at http://127.0.0.1:${bound}/v1/systemone`);
  });
}
