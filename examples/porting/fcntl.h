// The real fcntl(), but an engine that needs non-blocking input is stopped with a reason.
#pragma once
#pragma clang system_header

#include_next <fcntl.h>

#include "drydock/waiting.h"
