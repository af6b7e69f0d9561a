#pragma once

#include <graze/number/config.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// A vector that needs no heap for up to `Few` items, unless they have destructors.
template <class T, std::size_t Few>
class small_vector {
  static constexpr std::size_t room = std::is_trivially_destructible_v<T> ? Few : 0;

 public:
  // Only the items in use are set, read or copied.
  // NOLINTBEGIN(*-use-equals-default, *-member-init, *-union-access, cert-oop54-cpp)
  small_vector() {}
  small_vector(const small_vector& other) { *this = other; }
  small_vector(small_vector&& other) noexcept { *this = std::move(other); }
  ~small_vector() {}

  small_vector& operator=(const small_vector& other) {
    many_ = other.many_;
    copy_few(other);
    return *this;
  }
  small_vector& operator=(small_vector&& other) noexcept {
    many_ = std::move(other.many_);
    copy_few(other);
    other.clear();
    return *this;
  }

  [[nodiscard]] const T* begin() const { return size_ > room ? many_.data() : few_.data(); }
  [[nodiscard]] T* begin() { return size_ > room ? many_.data() : few_.data(); }
  [[nodiscard]] const T* end() const { return begin() + size_; }
  [[nodiscard]] T* end() { return begin() + size_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const T& operator[](std::size_t i) const { return begin()[i]; }
  [[nodiscard]] T& operator[](std::size_t i) { return begin()[i]; }

  void push(const T& item) {
    if (size_ >= room) return push_on_heap(item);
    std::construct_at(few_.data() + size_++, item);
  }

  void grow_to(std::size_t size) {
    if (size > room) many_.reserve(size);
    while (size_ < size) push(T{});
  }

  void clear() {
    many_.clear();
    size_ = 0;
  }

 private:
  GRAZE_NOINLINE void push_on_heap(const T& item) {
    if (size_ == room) many_.assign(begin(), end());
    many_.push_back(item);
    ++size_;
  }

  void copy_few(const small_vector& other) {
    size_ = other.size_;
    if (size_ <= room) std::uninitialized_copy_n(other.few_.data(), size_, few_.data());
  }

  std::size_t size_ = 0;
  std::vector<T> many_;
  union {
    std::array<T, room> few_;
  };
  // NOLINTEND(*-use-equals-default, *-member-init, *-union-access, cert-oop54-cpp)
};

}  // namespace GRAZE_PER_TARGET::detail
