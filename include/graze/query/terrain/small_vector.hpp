#pragma once

#include <graze/query/convex/short_list.hpp>

#include <cstddef>
#include <type_traits>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// A list whose first `Few` items need no heap.
template <class T, std::size_t Few>
class small_vector {
  static constexpr bool is_trivial = std::is_trivially_destructible_v<T>;

 public:
  [[nodiscard]] std::size_t size() const { return first_.size() + rest_.size(); }

  [[nodiscard]] const T& operator[](std::size_t i) const {
    if constexpr (is_trivial) {
      if (i < Few) return first_[i];
    }
    return rest_[i - first_.size()];
  }
  [[nodiscard]] T& operator[](std::size_t i) {
    return const_cast<T&>(static_cast<const small_vector&>(*this)[i]);  // NOLINT(*-const-cast)
  }

  void push(const T& item) {
    if constexpr (is_trivial) {
      if (!first_.is_full()) return first_.push(item);
    }
    rest_.push_back(item);
  }

 private:
  short_list<std::conditional_t<is_trivial, T, char>, Few> first_;
  std::vector<T> rest_;
};

}  // namespace GRAZE_PER_TARGET::detail
