// Ways round the time that g++ spends on clearing large objects.
#pragma once

#include <graze/number/config.hpp>

#include <memory>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// Room for a value that is made later, or never. Unlike `std::optional` under g++, it spends no
/// time on clearing that room.
template <class T>
class deferred {
 public:
  constexpr deferred() {}  // NOLINT(*-use-equals-default, *-member-init)
  deferred(const deferred&) = delete;
  deferred& operator=(const deferred&) = delete;
  constexpr ~deferred() { reset(); }

  /// Null until it is made.
  constexpr T* get() { return made_; }

  template <class... Arguments>
  constexpr void emplace(Arguments&&... arguments) {
    made_ = std::construct_at(&value_, std::forward<Arguments>(arguments)...);
  }

  constexpr void reset() {
    if (made_ != nullptr) std::destroy_at(std::exchange(made_, nullptr));
  }

 private:
  T* made_ = nullptr;
  union {
    T value_;
  };
};

/// Lets an optional make a T by default, without clearing all of it first.
template <class T>
struct by_default {
  constexpr operator T() const {  // NOLINT(*-explicit-*)
    T made;
    return made;
  }
};

/// `std::nullopt`, for an optional that is then left unset instead of cleared.
constexpr std::nullopt_t left_empty() {
  number::store_by_member();
  return std::nullopt;
}

}  // namespace GRAZE_PER_TARGET::detail
