// Brings back what hide_macros.hpp set aside. It has no include guard.

#ifdef GRAZE_HID_MACROS
#pragma pop_macro("min")
#pragma pop_macro("max")
#pragma pop_macro("near")
#pragma pop_macro("far")
#pragma pop_macro("small")
#endif
