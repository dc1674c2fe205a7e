// The limits of a check's report, as people read them.
import { bytes, number } from '../../web/src/ui/format.ts';
import type { Admission } from './types.ts';

const LABELS: Record<string, string> = {
  moduleBytes: 'Module size',
  memoryBytes: 'Memory at the start',
  files: 'Data files',
  fileBytes: 'Size of data files',
  tableEntries: 'Table entries',
  types: 'Types',
  typeArity: 'Parameters or results',
  locals: 'Locals in all',
  functionLocals: 'Locals in a function',
  nesting: 'Nested blocks',
  branchTargets: 'Targets of a br_table',
  branchWork: 'br_table work',
  multiValueWork: 'Multi-value work',
  heaviestCall: 'Depth of the heaviest call',
};

export const limitRows = ({ limits }: Admission) =>
  Object.entries(limits).map(([name, { used, limit }]) => {
    const show = (value: number) => (name.endsWith('Bytes') ? bytes(value) : number(value));
    return {
      label: LABELS[name] ?? name,
      used: show(used),
      limit: show(limit),
      share: used / limit,
      isNear: used >= 0.8 * limit,
    };
  });
