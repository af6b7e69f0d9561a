// Rounds moments once, by Ziv's method: double the precision until both ends of an enclosure round
// alike. That ends for every irrational value, and the rational ones are known by their terms.
#pragma once

#include <graze/query/mass/moments.hpp>
#include <graze/scalar/range.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::mass {

/// whole + Σ a·b / divisor, for a positive divisor. All are merged alike.
template <class Real>
struct quotient_sum {
  Real whole{};
  std::vector<std::array<Real, 2>> products{};
  Real divisor{};
};

template <Scalar S>
class rounder {
  using values = number::symbol_values<long_ratio>;

 public:
  using formula = quotient_sum<real>;

  static measured<S> round(const long_ratio& x) {
    return mixed_sum{x.top, x.bottom}.template round<S, 0>();
  }

  measured<S> operator()(const formula& x) {
    // A product of long sums is longer still, so it waits until an enclosure has failed.
    bool is_short = true;
    bool has_angles = x.whole.has_angles() || x.divisor.has_angles();
    for (const auto& [a, b] : x.products) {
      is_short = is_short && a.terms.size() * b.terms.size() <= 64;
      has_angles = has_angles || a.has_angles() || b.has_angles();
    }
    for (std::size_t level = 0;; ++level) {
      if (level == (is_short ? 0 : 3) && (x.products.empty() || !has_angles)) {
        if (const auto value = rational_value(x)) return round(*value);
      }
      if (level == levels_.size()) levels_.emplace_back(values::fewest_bits << level);
      const auto found = enclose(x, levels_[level]);
      if (!found) continue;
      measured<S> low = round_end(found->low);
      const measured<S> high = round_end(found->high);
      if (low.saturated == high.saturated && compare(low.value, high.value) == 0) return low;
      // No one knows how to decide every identity among angles and their products.
      if (has_angles && levels_[level].bits() > most_bits_with_angles) {
        return sign_of(found->low) != sign_of(found->high) ? measured<S>{} : low;
      }
    }
  }

 private:
  static constexpr int most_bits_with_angles = 10'000;

  static std::optional<long_ratio> rational_value(const formula& x) {
    if (x.products.empty()) return x.whole.rational_over(real::of(1));
    real top = x.whole * x.divisor;
    for (const auto& [a, b] : x.products) top.add(a * b);
    return top.merged(x.divisor).rational_over(x.divisor);
  }

  static std::optional<number::long_interval> enclose(const formula& x, values& value) {
    if (x.products.empty()) return value(x.whole);
    const number::long_interval divisor = value(x.divisor);
    if (sign_of(divisor.low) <= 0) return std::nullopt;
    number::long_interval top;
    for (const auto& [a, b] : x.products) top = top + value(a) * value(b);
    return value(x.whole) + top * divisor.reciprocal(value.bits());
  }

  /// A scalar without a range holds any fraction, so an irrational is rounded to odd for it.
  static measured<S> round_end(const number::dyadic& x) {
    if (range_of<S>() || sign_of(x) == 0) return round(long_ratio{x});
    int precision = 128;
    if constexpr (requires { scalar_policy<S>::precision; })
      precision = scalar_policy<S>::precision;
    const int unit = top_bit(x) - precision;
    const number::dyadic even = shifted(whole_quotient(x, {2, unit}), unit + 1);
    return round(long_ratio{even + number::dyadic{sign_of(x), unit}});
  }

  std::vector<values> levels_;
};

/// A body's measures, for one that is not empty.
template <Scalar S, Dimension D>
class reader {
  static constexpr std::size_t n = D::size;
  using formula = typename rounder<S>::formula;

 public:
  explicit reader(const distribution<n>& body)
      : body_{body.sum.merged(), body.dimensions}, weight_(body_.entry(n, n)) {
    for (std::size_t k = 0; k < n; ++k) center_[k] = body_.entry(k, n).rational_over(weight_);
  }

  measured<S> mass(const long_ratio& density) {
    return body_.dimensions < n ? measured<S>{} : round_({weight_ * density});
  }

  result<vec<S, D>> center() {
    vec<S, D> out;
    for (std::size_t k = 0; k < n; ++k) {
      const measured<S> part = center_[k]
                                   ? rounder<S>::round(*center_[k])
                                   : round_({{}, {{body_.entry(k, n), real::of(1)}}, weight_});
      if (part.saturated) return errc::out_of_range;
      out[k] = part.value;
    }
    return out;
  }

  /// An entry of the tensor about the centre. In 2D, that for the axis out of the plane is (2, 2).
  measured<S> inertia(std::size_t i, std::size_t j, const long_ratio& density) {
    if (body_.dimensions < n) return {};
    formula sum{.divisor = weight_};
    if (i != j) add_covariance(sum, i, j, -density);
    for (std::size_t k = 0; i == j && k < n; ++k) {
      if (k != i) add_covariance(sum, k, k, density);
    }
    return round_(sum);
  }

 private:
  /// A rational coordinate of the centre keeps the formula linear.
  void add_covariance(formula& sum, std::size_t i, std::size_t j, const long_ratio& times) const {
    if (center_[j]) std::swap(i, j);
    sum.whole.add(body_.entry(i, j) * times);
    const real lever = body_.entry(j, n) * -times;
    if (center_[i]) {
      sum.whole.add(lever * *center_[i]);
    } else if (!is_zero(times)) {
      sum.products.push_back({lever, body_.entry(i, n)});
    }
  }

  distribution<n> body_;
  real weight_;
  std::array<std::optional<long_ratio>, n> center_;
  rounder<S> round_;
};

}  // namespace GRAZE_PER_TARGET::detail::mass
