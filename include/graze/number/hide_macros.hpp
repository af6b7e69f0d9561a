// Sets aside the macros of <windows.h> that are ordinary words, until restore_macros.hpp.
// It has no include guard, and pairs of the two may nest.

#define GRAZE_HID_MACROS
#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("near")
#pragma push_macro("far")
#pragma push_macro("small")
#undef min
#undef max
#undef near
#undef far
#undef small
