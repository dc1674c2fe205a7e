// Answers each range of counters with the one that solves the challenge, or null.
import { search } from './search.ts';

onmessage = ({ data }: MessageEvent<Parameters<typeof search>>) => postMessage(search(...data));
