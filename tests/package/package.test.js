// Installs the build, or checks the installation that DRYDOCK_INSTALLATION names.
import './contents.js';
import './commands.js';
import './embedding.js';
import './doctor.js';
