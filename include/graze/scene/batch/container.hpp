#pragma once

#include <graze/scene/batch/image.hpp>
#include <graze/scene/tree/radix.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace graze {

template <class T>
concept Batchable = detail::Is<T, aabb> || detail::Is<T, ball> || detail::Is<T, triangle>;

template <class R, class T>
concept RangeOf = std::convertible_to<decltype(*std::begin(std::declval<R&>())), T>;

/// An array of boxes, balls or triangles, with a copy laid out for vector instructions.
template <Batchable T>
class batch {
  static constexpr std::size_t N = dimension_of<T>::size;
  static constexpr std::size_t block_size = detail::sieve::block_size;

 public:
  using scalar = scalar_of<T>;
  using dimension = dimension_of<T>;
  using value_type = T;

  batch() = default;

  template <RangeOf<T> R>
  explicit batch(R&& items) {
    if constexpr (requires { std::size(items); }) {
      items_.reserve(static_cast<std::size_t>(std::size(items)));
    }
    for (auto&& item : items) items_.push_back(item);
    if (empty()) return;
    find_origin();
    blocks_.resize((size() + block_size - 1) / block_size);
    for (std::size_t i = 0; i < size(); ++i) draw(i);
  }

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] std::span<const T> items() const { return items_; }

  /// Raises `out_of_range`, as does `set`.
  const T& operator[](std::size_t i) const { return items_[checked(i)]; }

  void set(std::size_t i, T item) {
    items_[checked(i)] = std::move(item);
    draw(i);
  }

  void push_back(T item) {
    detail::broad::make_room(blocks_, size() / block_size + 1);
    items_.push_back(std::move(item));
    blocks_.resize((size() + block_size - 1) / block_size);
    if (size() == 1) origin_ = point_of(items_[0]);
    draw(size() - 1);
  }

  void clear() {
    items_.clear();
    blocks_.clear();
  }

  [[nodiscard]] const detail::broad::coordinates<N>& origin() const { return origin_; }

  /// Whether `test(index)` holds for an item that the sieve passes. Where it is in doubt, or off,
  /// `exact(item)` decides.
  template <class Sieve, class Exact, class Test>
  bool any_passing(const Sieve& sieve, const Exact& exact, const Test& test) const {
    return any_passing(sieve, exact, test, [](std::size_t, std::uint32_t) { return false; });
  }

  /// The same, but a block with nothing in doubt is first offered whole: `take(first, bits)` may
  /// deal with all that pass in it, and then returns true.
  template <class Sieve, class Exact, class Test, class Take>
  bool any_passing(const Sieve& sieve, const Exact& exact, const Test& test,
                   const Take& take) const {
    const bool sifts = number::filter_enabled && ExactScalar<scalar> && sieve.usable;
    for (std::size_t b = 0; b < blocks_.size(); ++b) {
      const std::size_t first = b * block_size;
      const auto found = sifts ? sift(sieve, blocks_[b]) : detail::sieve::verdict{};
      const std::uint32_t present = ~0U >> (block_size - std::min(block_size, size() - first));
      std::uint32_t left = present & ~found.no;
      // With nothing in doubt the loop makes no call, and so stays in registers.
      if ((left & ~found.yes) == 0) {
        if (left == 0 || take(first, left)) continue;
        for (; left != 0; left &= left - 1) {
          if (test(first + static_cast<unsigned>(std::countr_zero(left)))) return true;
        }
      }
      for (; left != 0; left &= left - 1) {
        const auto lane = static_cast<unsigned>(std::countr_zero(left));
        const std::size_t i = first + lane;
        if ((((found.yes >> lane) & 1U) != 0 || exact(items_[i])) && test(i)) return true;
      }
    }
    return false;
  }

 private:
  static detail::broad::coordinates<N> point_of(const T& item) {
    if constexpr (detail::Is<T, ball>) {
      return detail::broad::rough(item.center());
    } else if constexpr (detail::Is<T, aabb>) {
      return detail::broad::rough(item.min());
    } else {
      return detail::broad::rough(item.a());
    }
  }

  /// The median, which a few remote items cannot drag away from the rest.
  void find_origin() {
    std::vector<detail::broad::coordinates<N>> points;
    const std::size_t stride = size() / 64 + 1;
    for (std::size_t i = 0; i < size(); i += stride) points.push_back(point_of(items_[i]));
    const auto middle = points.begin() + std::ssize(points) / 2;
    for (std::size_t k = 0; k < N; ++k) {
      std::nth_element(points.begin(), middle, points.end(),
                       [k](const auto& a, const auto& b) { return a[k] < b[k]; });
      origin_[k] = (*middle)[k];
    }
  }

  [[nodiscard]] std::size_t checked(std::size_t i) const {
    if (i >= size()) detail::raise(errc::out_of_range);
    return i;
  }

  void draw(std::size_t i) { blocks_[i / block_size].set(i % block_size, items_[i], origin_); }

  std::vector<T> items_;
  std::vector<detail::sieve::block<T>> blocks_;
  detail::broad::coordinates<N> origin_{};
};

template <class R>
batch(R&& items) -> batch<std::remove_cvref_t<decltype(*std::begin(items))>>;

}  // namespace graze
