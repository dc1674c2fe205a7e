// Our code takes the iterators of arrays and string views for pointers, as libstdc++ has them and
// as the linter asks. WASI's libc++ has them so too without these. It comes before any other
// header.
#pragma once

#include <version>

#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW
