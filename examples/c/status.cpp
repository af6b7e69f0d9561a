#include <graze/number/error.hpp>

#include <graze.h>

const char* graze_message(graze_status status) {
  if (status == GRAZE_OK) return "ok: no error";
  if (status == GRAZE_OUT_OF_MEMORY) return "out_of_memory: there is no room for the result";
  return graze::message(static_cast<graze::errc>(status > 0 && status < 256 ? status : 0));
}
