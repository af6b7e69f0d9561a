// The exported functions for one scalar and dimension.
#include "dispatch.hpp"

#include <graze/compiled.hpp>

#include <graze.h>

#include <new>

#if GRAZE_C_DIMENSION == 2
GRAZE_ENGINES(extern template, GRAZE_C_SCALAR, d2)
#define GRAZE_BY_DIMENSION(flat, spatial) flat
#else
GRAZE_ENGINES(extern template, GRAZE_C_SCALAR, d3)
#define GRAZE_BY_DIMENSION(flat, spatial) spatial
#endif

namespace graze::c {
namespace {

/// The prefix keeps a call from hiding the query that it wraps.
struct calls : vocabulary<GRAZE_C_SCALAR, GRAZE_BY_DIMENSION(d2, d3)> {
#define GRAZE_CALL(name, answer, parameters, ...) \
  static result<answer> call_##name parameters { __VA_ARGS__ }
#include "calls.inc"
#undef GRAZE_CALL
};

/// A `maybe` is a pointer that may be null, and a handle is a pointer to itself.
template <class T>
auto argument(reader& in, const void* given) {
  const auto* at = static_cast<const std::byte*>(given);
  if constexpr (std::is_reference_v<T>) {
    if (given == nullptr) in.fail(errc::missing_field);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): C declares it without const.
    return static_cast<calls::kept*>(const_cast<void*>(given));
  } else if constexpr (io::kind_of<T> == io::kind::maybe) {
    return std::optional<T>{std::in_place, given ? in.read<io::held_type<T>>(at) : std::nullopt};
  } else {
    return in.read<T>(at);
  }
}

template <class Answer, class... Parameter>
errc answer(result<Answer> (*body)(Parameter...), void* out,
            std::conditional_t<true, const void*, Parameter>... given) {
  constexpr bool has_result = !std::same_as<Answer, nothing>;
  if (has_result && out == nullptr) return errc::missing_field;
  reader in;
  const auto found = [&](auto... read) -> result<Answer> {
    if (in.code() != errc{}) return in.code();
    return body(static_cast<Parameter&&>(*read)...);
  }(argument<Parameter>(in, given)...);
  if constexpr (std::same_as<Answer, calls::S>) {
    if (found && !is_finite(*found)) return errc::out_of_range;
  }
  if constexpr (has_result) {
    if (found) writer::restarted().write(static_cast<std::byte*>(out), *found);
  }
  return found.error();
}

/// Calls with one signature share this. In WebAssembly, JavaScript's exception passes through it.
template <class Body, class... Given>
GRAZE_NOINLINE graze_status guarded(Body body, void* out, Given... given) {
#ifdef __cpp_exceptions
  try {
    return static_cast<graze_status>(answer(body, out, given...));
  } catch (const error& refusal) {
    return static_cast<graze_status>(refusal.code());
  } catch (...) {
    // All else that the standard library throws here is about a size.
    return GRAZE_OUT_OF_MEMORY;
  }
#else
  return static_cast<graze_status>(answer(body, out, given...));
#endif
}

}  // namespace
}  // namespace graze::c

using graze::c::calls;
using graze::c::guarded;

#include GRAZE_C_EXPORTS
