// Cleans a run of points for use as a chain or a loop.
#pragma once

#include <graze/math/lengths.hpp>

#include <range/v3/view/ref.hpp>

#include <concepts>
#include <cstddef>
#include <iterator>
#include <ranges>
#include <type_traits>
#include <utility>

namespace graze {

/// A range of `vec` that can be read more than once.
template <class R>
concept Polyline =
    std::ranges::forward_range<R> &&
    std::same_as<std::ranges::range_value_t<R>, vec_of<std::ranges::range_value_t<R>>>;

/// What `remove_duplicates` returns.
template <std::movable V>
  requires Polyline<const V>
class distinct_points_view : public std::ranges::view_interface<distinct_points_view<V>>,
                             public ranges::view_base {
  using vector = std::ranges::range_value_t<V>;
  using position = std::ranges::iterator_t<const V>;

 public:
  class iterator {
   public:
    using value_type = vector;
    using difference_type = std::ptrdiff_t;
    using iterator_concept = std::forward_iterator_tag;
    using iterator_category = std::input_iterator_tag;
    using reference = vector;
    using pointer = void;

    constexpr iterator() = default;
    constexpr explicit iterator(const distinct_points_view& view)
        : view_(&view), next_(std::ranges::begin(view.points_)) {
      load();
      first_ = current_;
    }

    constexpr vector operator*() const { return current_; }

    constexpr iterator& operator++() {
      load();
      if (view_ != nullptr && exhausted() && repeats(first_)) view_ = nullptr;
      return *this;
    }

    constexpr iterator operator++(int) {
      iterator before = *this;
      ++*this;
      return before;
    }

    friend constexpr bool operator==(const iterator& a, const iterator& b) {
      return a.view_ == b.view_ && (a.view_ == nullptr || a.next_ == b.next_);
    }

   private:
    [[nodiscard]] constexpr bool exhausted() const {
      return next_ == std::ranges::end(view_->points_);
    }

    [[nodiscard]] constexpr bool repeats(const vector& p) const {
      detail::require_finite(p);
      return detail::compare_reach(current_, p, view_->tolerance_) <= 0;
    }

    /// Looks ahead past the repeats, since only the last point kept can be a closing copy.
    constexpr void load() {
      if (exhausted()) {
        view_ = nullptr;
        return;
      }
      current_ = *next_;
      detail::require_finite(current_);
      ++next_;
      while (!exhausted() && repeats(*next_)) ++next_;
    }

    const distinct_points_view* view_ = nullptr;  // Null at the end.
    position next_{};
    vector first_;
    vector current_;
  };

  constexpr distinct_points_view() = default;
  constexpr distinct_points_view(V points, const scalar_of<vector>& tolerance)
      : points_(std::move(points)), tolerance_(tolerance) {
    detail::require_size(tolerance);
  }

  [[nodiscard]] constexpr iterator begin() const { return iterator{*this}; }
  [[nodiscard]] constexpr iterator end() const { return {}; }

 private:
  V points_;
  scalar_of<vector> tolerance_{};
};

/// The points, lazily, without those at most `tolerance` from the last one kept, and without a
/// final one that near to the first. The comparisons are exact. It refers to a named range, and
/// takes over a temporary one.
template <Polyline R>
constexpr auto remove_duplicates(R&& points,
                                 const scalar_of<std::ranges::range_value_t<R>>& tolerance = {}) {
  // The standard library's holders cannot be default-constructed or copied, as range-v3 requires.
  using holder =
      std::conditional_t<std::is_lvalue_reference_v<R>,
                         ranges::ref_view<std::remove_reference_t<R>>, std::remove_cv_t<R>>;
  return distinct_points_view<holder>{std::forward<R>(points), tolerance};
}

}  // namespace graze
