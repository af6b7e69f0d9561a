// Room that costs nothing until it is used. g++ would clear all of a `std::optional` or an array of
// numbers, which takes as long as a decision.
#pragma once

#include <graze/concepts/target.hpp>

#include <new>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail::curved {

// NOLINTBEGIN(cppcoreguidelines-pro-type-union-access, cppcoreguidelines-pro-type-member-init)

/// It must be `set` before it is read, and never destroys its value.
template <class T>
  requires std::is_object_v<T>
union unset {
  T value;

  unset() {}  // NOLINT(modernize-use-equals-default)
  unset(const unset&) = delete;
  unset& operator=(const unset&) = delete;
  ~unset() {}  // NOLINT(modernize-use-equals-default)

  template <class... Args>
  void set(Args&&... args) {
    ::new (static_cast<void*>(&value)) T(args...);
  }
  const T& operator*() const { return value; }
  T& operator*() { return value; }
};

/// A value that is made when it is first asked for.
template <class T>
  requires std::is_object_v<T>
class lazy {
 public:
  lazy() {}  // NOLINT(modernize-use-equals-default)
  lazy(const lazy&) = delete;
  lazy& operator=(const lazy&) = delete;
  ~lazy() {
    if (is_made_) (*held_).~T();
  }

  template <class... Args>
  T& operator()(Args&&... args) const {
    if (!is_made_) held_.set(args...);
    is_made_ = true;
    return *held_;
  }

 private:
  mutable bool is_made_ = false;
  mutable unset<T> held_;
};

// NOLINTEND(cppcoreguidelines-pro-type-union-access, cppcoreguidelines-pro-type-member-init)

}  // namespace GRAZE_PER_TARGET::detail::curved
