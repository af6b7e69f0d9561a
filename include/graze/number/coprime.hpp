// A quick proof that two polynomials share no root: Euclid's algorithm modulo the prime 2^61 - 1.
//
// A common factor stays one modulo a prime, and keeps its degree if either polynomial does. The
// work is on single words, however long the coefficients are.
#pragma once

#include <graze/number/polynomial.hpp>

#include <cstddef>
#include <utility>

namespace GRAZE_PER_TARGET::number {

class residue {
  static constexpr int bits = 61;
  static constexpr limb prime = (limb{1} << bits) - 1;

 public:
  /// 2^61 counts as 1, so a power of two is a short one whatever its sign.
  explicit residue(const dyadic& x) {
    const digits own = x.view();
    for (int i = own.form.size; i-- > 0;) value_ = reduced({own[i], value_});
    value_ = reduced(multiply_add(value_, limb{1} << (own.form.exponent % bits + bits) % bits));
    if (own.form.negative) value_ = reduced({prime - value_, 0});
  }

  [[nodiscard]] bool is_zero() const { return value_ == 0; }

  friend residue operator*(residue a, residue b) {
    return a.value_ = reduced(multiply_add(a.value_, b.value_)), a;
  }

  friend residue operator-(residue a, residue b) {
    return a.value_ = reduced({a.value_ + (prime - b.value_), 0}), a;
  }

 private:
  /// For a high limb below 2^61.
  static limb reduced(limb_pair x) {
    return ((x.high << (limb_bits - bits)) % prime + x.low % prime) % prime;
  }

  limb value_ = 0;
};

/// For a and b other than zero. False proves nothing, but is very rare unless they share a root.
GRAZE_NOINLINE inline bool are_surely_coprime(const polynomial& a, const polynomial& b) {
  const auto terms_of = [](const polynomial& p) {
    arena_vector<residue> out(arena_allocator<residue>{p.leading().home()});
    out.reserve(static_cast<std::size_t>(p.degree()) + 1);
    for (int i = 0; i <= p.degree(); ++i) out.emplace_back(p[i]);
    return out;
  };
  auto rest = terms_of(a), divisor = terms_of(b);
  if (divisor.back().is_zero()) return false;
  while (divisor.size() > 1) {
    while (!rest.empty() && (rest.size() >= divisor.size() || rest.back().is_zero())) {
      const residue top = rest.back();
      if (!top.is_zero()) {
        const std::size_t shift = rest.size() - divisor.size();
        for (residue& term : rest) term = term * divisor.back();
        for (std::size_t i = 0; i < divisor.size(); ++i)
          rest[shift + i] = rest[shift + i] - top * divisor[i];
      }
      rest.pop_back();
    }
    std::swap(rest, divisor);
  }
  return divisor.size() == 1;
}

}  // namespace GRAZE_PER_TARGET::number
