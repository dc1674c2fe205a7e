// Matches and arenas on a real nats-server. One process runs them all, so that they share a cache.
import './matches.js';
import './faults.js';
import './audits.js';
import './arenas.js';
import './access.js';
