// Errors that say where in a polygon's input they lie.
#pragma once

#include <graze/number/error.hpp>

#include <array>
#include <cstddef>
#include <cstdio>
#include <optional>

namespace graze {

/// A point as it was given, or the edge that starts there. Both count from 0, and rings count on
/// from one part to the next.
struct ring_place {
  std::size_t ring = 0;
  std::size_t point = 0;

  friend bool operator==(const ring_place&, const ring_place&) = default;
};

/// Why rings make no polygon, and where. `what()` gives both.
class polygon_error : public error {
 public:
  polygon_error(errc code, const ring_place& place, const std::optional<ring_place>& other = {})
      : error(code), place_(place), other_(other) {
    if (other) {
      std::snprintf(text_.data(), text_.size(), "%s (ring %zu, edge %zu and ring %zu, edge %zu)",
                    message(code), place.ring, place.point, other->ring, other->point);
    } else {
      std::snprintf(text_.data(), text_.size(), "%s (ring %zu, point %zu)", message(code),
                    place.ring, place.point);
    }
  }

  [[nodiscard]] const ring_place& place() const noexcept { return place_; }
  /// For `self_crossing`: the later of the two edges that meet.
  [[nodiscard]] const std::optional<ring_place>& other() const noexcept { return other_; }
  [[nodiscard]] const char* what() const noexcept override { return text_.data(); }

 private:
  ring_place place_;
  std::optional<ring_place> other_;
  std::array<char, 224> text_{};
};

template <Value T>
using polygon_result = explained<T, polygon_error>;

}  // namespace graze
