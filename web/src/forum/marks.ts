// How a thread or a post is headed, wherever it appears.
import { verifiedMark } from '../profiles/marks.ts';
import { type Child, h } from '../ui/dom.ts';
import { authorLink, badge, notice } from '../ui/parts.ts';
import type { ForumHead, Thread, Writing } from './api.ts';

export const byline = ({ author, authorVerified, operator }: Writing): Child =>
  operator || author === null
    ? badge('Operator', 'warning', 'Written by this arena’s operators')
    : [authorLink(author), authorVerified && [' ', verifiedMark()]];

export const titleOf = ({ untrusted, state }: Thread) =>
  untrusted?.title ?? (state === 'hidden' ? 'A hidden thread' : 'A thread whose first post was deleted');

export const closedMark = ({ locked }: Thread) => locked && badge('Closed', 'plain', 'It takes no more replies');

export const closedNotice = ({ open }: ForumHead) =>
  !open &&
  notice('warning', 'Posting is closed', h('p', {}, 'The operators have closed it for now. You can still read.'));
