// The real poll(), with a word of warning for an engine that waits for input with a timeout.
#pragma once
#pragma clang system_header

#include_next <poll.h>

#include "drydock/waiting.h"
