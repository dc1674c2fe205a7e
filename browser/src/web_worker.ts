import type { Task } from './tasks.ts';
import { work } from './worker.ts';

onmessage = ({ data }: MessageEvent<Task>) => work(data, (notice) => postMessage(notice));
