// The macros of <windows.h> that are ordinary words. Any use of them is an error here, where the
// real ones might silently drop a name.
#pragma once

#define near )
#define far )
#define small )
#ifndef NOMINMAX
#define min(a, b) )
#define max(a, b) )
#endif
