#pragma once

#include <graze/concepts/target.hpp>

#include <array>
#include <cstddef>
#include <new>

namespace GRAZE_PER_TARGET::detail {

/// Up to `Most` trivial values in place. Unlike an array, it spends no time on clearing them.
template <class T, std::size_t Most>
class short_list {
 public:
  short_list() {}  // NOLINT(*-use-equals-default, *-member-init)

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool is_full() const { return size_ == Most; }
  [[nodiscard]] const T& operator[](std::size_t i) const { return slots_[i].item; }
  [[nodiscard]] T& operator[](std::size_t i) { return slots_[i].item; }

  void push(const T& item) { ::new (static_cast<void*>(&slots_[size_++].item)) T(item); }
  void shorten_to(std::size_t size) { size_ = size; }

 private:
  union slot {
    slot() {}  // NOLINT(*-use-equals-default, *-member-init)
    T item;
  };

  std::array<slot, Most> slots_;
  std::size_t size_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail
