// What a formula computes with: it brings stored values into one stage's numbers, and takes
// signs and rounded values back out.
#pragma once

#include <graze/concepts/vector.hpp>
#include <graze/number/column.hpp>
#include <graze/number/surd.hpp>
#include <graze/number/tracked.hpp>
#include <graze/scalar/policy.hpp>

#include <concepts>

namespace GRAZE_PER_TARGET::detail {

/// Its zeros enter the filter with an error, unless the lifter spends a test to find them.
template <class S>
concept HidesZeros = requires(const S x) { scalar_policy<S>::cancels(x, x); };

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// The first argument of every formula. In the filter stage a sign or a rounding that the error
/// bound cannot vouch for is noted as a doubt; the formula may run on, and its answer is dropped.
/// With `Deep`, the filter computes in `number::tracked`, for searches and long formulas.
template <Scalar S, std::default_initializable Stage, bool Deep = false>
class lifter {
  using policy = scalar_policy<S>;

 public:
  using scalar = S;
  static constexpr bool is_filter = std::same_as<Stage, filter_stage>;

  constexpr explicit lifter(bool& doubt) : doubt_(&doubt) {}

  constexpr auto operator()(const S& x) const {
    if constexpr (looks_for_zeros) {
      if (policy::cancels(S{0}, x)) return number::tracked{};
    }
    return adopt(policy::enter(Stage{}, x));
  }
  constexpr number::zero operator()(number::zero) const { return {}; }

  template <Vector V>
    requires std::same_as<scalar_of<V>, S>
  constexpr auto operator()(const V& v) const {
    return number::per_axis<V::dimension::size>(*this, v);
  }

  /// to - from. Prefer it to a difference of lifted values: its error bound is relative to the
  /// result, so the filter works as well far from the origin as near it.
  constexpr auto offset(const S& from, const S& to) const {
    if constexpr (looks_for_zeros) {
      if (policy::cancels(from, to)) return number::tracked{};
    }
    if constexpr (requires { policy::enter_offset(Stage{}, from, to); }) {
      return adopt(policy::enter_offset(Stage{}, from, to));
    } else {
      return (*this)(to) - (*this)(from);
    }
  }

  template <Vector V>
    requires std::same_as<scalar_of<V>, S>
  constexpr auto offset(const V& from, const V& to) const {
    return number::per_axis<V::dimension::size>(
        [this](const S& a, const S& b) { return offset(a, b); }, from, to);
  }

  /// a + b, for values known not to be negative, which can enter as one.
  constexpr auto total(const S& a, const S& b) const {
    if constexpr (!looks_for_zeros && requires { policy::enter_total(Stage{}, a, b); }) {
      return adopt(policy::enter_total(Stage{}, a, b));
    } else {
      return (*this)(a) + (*this)(b);
    }
  }

  /// For an x known to lie strictly between -2 and 2, which needs fewer bits.
  constexpr auto unit(const S& x) const {
    if constexpr (requires { policy::enter_unit(Stage{}, x); }) {
      return adopt(policy::enter_unit(Stage{}, x));
    } else {
      return (*this)(x);
    }
  }

  /// -1, 0 or 1.
  template <number::Number T>
  constexpr int sign(const T& x) const {
    if constexpr (!is_filter || !number::Variable<T>) {
      return sign_of(x);
    } else {
      if (!x.sign_is_certain()) [[unlikely]] {
        *doubt_ = true;
      }
      return static_cast<int>(x.value > 0) - static_cast<int>(x.value < 0);
    }
  }

  /// Whether x < 0 or, unless `Strict`, x = 0. It is quicker than `sign`.
  template <bool Strict, number::Number T>
  [[nodiscard]] constexpr bool below(const T& x) const {
    [[maybe_unused]] const int side = sign(x);  // Also notes a doubt.
    if constexpr (is_filter && number::Variable<T>) {
      return Strict ? x.value < 0 : x.value <= 0;
    } else {
      return Strict ? side < 0 : side <= 0;
    }
  }

  /// The sign of a + b√c, for c ≥ 0.
  template <number::Number A, number::Number B, number::Number C>
  constexpr int sign(const A& a, const B& b, const C& c) const {
    if constexpr (!number::Nonzero<B>) {
      return sign(a);
    } else if constexpr (is_filter) {
      return sign(number::tracked{a} + root(b, c));
    } else {
      return sign_of(a, b, c);
    }
  }

  /// The sign of a + b√c + d√e, for c, e ≥ 0.
  template <number::Number A, number::Number B, number::Number C, number::Number D,
            number::Number E>
  constexpr int sign(const A& a, const B& b, const C& c, const D& d, const E& e) const {
    if constexpr (is_filter) {
      return sign(number::tracked{a} + root(b, c) + root(d, e));
    } else {
      return sign_of(a, b, c, d, e);
    }
  }

  template <number::Number A, number::Number B, number::Number C, number::Number D>
  constexpr int sign(const number::surd<A, B, C, D>& x) const {
    return sign(x.a, x.b, x.c);
  }

  /// The sign of the first component that is not zero.
  template <number::Number T, std::size_t N>
  constexpr int leading_sign(const number::column<T, N>& v) const {
    for (std::size_t i = 0; i < N; ++i) {
      if (const int found = sign(v[i]); found != 0) return found;
    }
    return 0;
  }

  template <number::Number A, number::Number B, number::Number C, number::Number D>
  constexpr measured<S> round(const number::surd<A, B, C, D>& x,
                              rounding mode = rounding::nearest) const {
    if constexpr (!is_filter) {
      return policy::round(x, mode);
    } else {
      if constexpr (requires { policy::round_if_certain(number::tracked{}, mode); }) {
        if (const auto value = policy::round_if_certain(approximate(x), mode)) return {*value};
      }
      *doubt_ = true;
      return {};
    }
  }

  template <number::Number T>
  constexpr measured<S> round(const T& x, rounding mode = rounding::nearest) const {
    return round(number::quotient(x), mode);
  }

  /// A loop must stop on this: after a doubt, signs may contradict one another.
  [[nodiscard]] constexpr bool in_doubt() const { return is_filter && *doubt_; }

 private:
  static constexpr bool looks_for_zeros = is_filter && Deep && detail::HidesZeros<S>;

  template <class T>
  static constexpr auto adopt(T x) {
    if constexpr (is_filter && Deep) {
      return number::tracked{x};
    } else {
      return x;
    }
  }

  template <class B, class C>
  static constexpr number::tracked root(const B& b, const C& c) {
    return number::tracked{b} * sqrt(number::tracked{c});
  }

  bool* doubt_;
};

}  // namespace graze
