#pragma once

#include <graze/concepts/target.hpp>

#include <array>
#include <cstddef>
#include <memory>

namespace GRAZE_PER_TARGET::detail {

/// Up to `Most` trivial values in place. Unlike an array, it spends no time on clearing them.
template <class T, std::size_t Most>
class short_list {
 public:
  constexpr short_list() {}  // NOLINT(*-use-equals-default, *-member-init)

  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  [[nodiscard]] constexpr bool is_full() const { return size_ == Most; }
  [[nodiscard]] constexpr const T& operator[](std::size_t i) const { return slots_[i].item; }
  [[nodiscard]] constexpr T& operator[](std::size_t i) { return slots_[i].item; }

  constexpr void push(const T& item) { std::construct_at(&slots_[size_++].item, item); }

  template <class... Arguments>
  constexpr void emplace(const Arguments&... arguments) {
    std::construct_at(&slots_[size_++].item, arguments...);
  }

  /// The items past it stay, and a greater size brings them back.
  constexpr void shorten_to(std::size_t size) { size_ = size; }

 private:
  union slot {
    constexpr slot() {}  // NOLINT(*-use-equals-default, *-member-init)
    T item;
  };

  std::array<slot, Most> slots_;
  std::size_t size_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail
