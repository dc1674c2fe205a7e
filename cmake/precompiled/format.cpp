#include "common.h"

#ifdef DRYDOCK_FORMAT_ENGINE
template DRYDOCK_FORMAT_ENGINE;
#endif
