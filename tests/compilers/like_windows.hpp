// Forced in before a source, this shows graze the macros that MSVC predefines, or with
// GRAZE_LIKE_CLANG_CL those of clang-cl. The other libraries come first, and see the true ones.
#pragma once

#include <boost/crc.hpp>
#include <boost/hana/at.hpp>
#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/ref.hpp>
#include <range/v3/view/transform.hpp>

#include <bits/stdc++.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#undef __GNUC__
#undef __GNUG__
#define _MSC_VER 1940

#ifndef GRAZE_LIKE_CLANG_CL
#undef __clang__
#undef __SIZEOF_INT128__
#undef __x86_64__
#undef __aarch64__
#undef __SSE2__
#undef __SSE2_MATH__
#endif
