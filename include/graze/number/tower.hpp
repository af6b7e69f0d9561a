// Exact arithmetic with real algebraic numbers: a tower of fields, each of which adds to the one
// below a simple root of a polynomial. An element is a polynomial in the root of its level.
//
// No polynomial is factored beforehand. Where Euclid's method runs into a factor, enclosures tell
// which part has the root, and that part is kept (the "dynamic evaluation" of Della Dora,
// Dicrescenzo and Duval).
#pragma once

#include <graze/number/long_interval.hpp>
#include <graze/number/tracked_long.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::number {

/// In lowest terms, with an odd bottom.
GRAZE_NOINLINE inline long_ratio reduced(long_ratio x) {
  if (is_zero(x)) return {};
  const int twos = low_bit(x.bottom);
  x.top.shift(-twos);
  x.bottom.shift(-twos);
  if (top_bit(x.bottom) == 1) return x;
  const dyadic shared = common_divisor(shifted(x.top, -low_bit(x.top)), x.bottom);
  if (top_bit(shared) == 1) return x;
  return long_ratio{exact_quotient(x.top, shared), exact_quotient(x.bottom, shared)};
}

/// The first of the value's convergents that x holds, if its bottom is below 2^bits. Where the
/// error is below 2^(-2·bits - 2), x holds no other such fraction.
GRAZE_NOINLINE inline std::optional<long_ratio> short_fraction(const tracked_long& x, int bits) {
  const dyadic slip = dyadic_of(x.slip);
  dyadic top = abs(x.value), bottom{one{}};
  long_ratio before{0, 1}, found{1, 0};
  for (;;) {
    const dyadic whole = whole_quotient(top, bottom);
    before = std::exchange(
        found, long_ratio{found.top * whole + before.top, found.bottom * whole + before.bottom});
    if (top_bit(found.bottom) > bits) return std::nullopt;
    top = std::exchange(bottom, top - whole * bottom);
    // What is left over is the fraction's error, times its bottom.
    if (sign_of(bottom - slip * found.bottom) <= 0) return sign_of(x.value) < 0 ? -found : found;
  }
}

/// Enough for nearly every sign that is not zero.
inline constexpr int usual_limbs = 4;

/// `Root` encloses a number in so many limbs.
template <std::regular_invocable<int> Root>
class tower {
 public:
  struct element;
  using terms = arena_vector<element>;

  struct element {
    /// At level 0.
    long_ratio ratio{};
    std::size_t level = 0;
    /// Above it: at least two, from the constant term up, and all of lower levels.
    terms parts{};

    friend bool operator==(const element& a, const element& b) {
      return a.level == b.level && sign_of(a.ratio.top - b.ratio.top) == 0 &&
             sign_of(a.ratio.bottom - b.ratio.bottom) == 0 && a.parts == b.parts;
    }

    [[nodiscard]] bool is_plain_zero() const { return level == 0 && sign_of(ratio) == 0; }
  };

  explicit tower(arena* home) : home_(home), levels_(arena_allocator<extension>{home}) {}

  /// In products of limbs. Once they are spent, every result means nothing, and comes at once.
  void allow(std::uint64_t work) { allowed_ = work; }
  [[nodiscard]] bool is_spent() const { return allowed_ == 0; }

  [[nodiscard]] terms no_terms() const { return terms(arena_allocator<element>{home_}); }

  static element negated(element x) {
    x.ratio = -x.ratio;
    for (element& part : x.parts) part = negated(std::move(part));
    return x;
  }

  GRAZE_NOINLINE element sum(element a, element b) {
    if (a.level < b.level) std::swap(a, b);
    if (b.is_plain_zero() || is_spent()) return a;
    if (a.level == 0) return counted(a.ratio + b.ratio);
    if (a.level > b.level) {
      a.parts[0] = sum(std::move(a.parts[0]), std::move(b));
      return a;
    }
    if (a.parts.size() < b.parts.size()) std::swap(a, b);
    for (std::size_t i = 0; i < b.parts.size(); ++i)
      a.parts[i] = sum(std::move(a.parts[i]), std::move(b.parts[i]));
    return of(a.level, std::move(a.parts));
  }

  GRAZE_NOINLINE element product(const element& a, const element& b) {
    if (a.level < b.level) return product(b, a);
    if (b.is_plain_zero() || is_spent()) return {};
    if (a.level == 0) return counted(a.ratio * b.ratio);
    terms out = no_terms();
    if (a.level > b.level) {
      out.reserve(a.parts.size());
      for (const element& part : a.parts) out.push_back(product(part, b));
      return of(a.level, std::move(out));
    }
    out.resize(a.parts.size() + b.parts.size() - 1);
    for (std::size_t i = 0; i < a.parts.size(); ++i) {
      for (std::size_t j = 0; j < b.parts.size(); ++j)
        out[i + j] = sum(std::move(out[i + j]), product(a.parts[i], b.parts[j]));
    }
    divide(out, levels_[a.level - 1].modulus);
    return of(a.level, std::move(out));
  }

  /// Empty for zero.
  std::optional<element> inverse(const element& x) { return invert(x, {1}); }

  GRAZE_NOINLINE bool is_zero(const element& x) {
    if (x.level == 0 || is_spent()) return x.is_plain_zero();
    if (const auto sign = known_sign(enclose(x, usual_limbs))) return *sign == 0;
    const terms& modulus = levels_[x.level - 1].modulus;
    if (modulus.size() != 3 || x.parts.size() != 2 || !modulus[1].is_plain_zero())
      return !invert(x, {});
    // Under a square root this takes no division: if the norm is zero, so is x or its twin.
    element twin = x;
    twin.parts[1] = negated(std::move(twin.parts[1]));
    if (is_zero(x.parts[1])) return is_zero(x.parts[0]);
    if (!is_zero(product(x, twin)) || is_spent()) return false;
    return is_the_zero(x.parts, twin.parts, x.level);
  }

  /// Whether it has a root of a higher degree than 2. Its inverse is then many times as long.
  [[nodiscard]] bool is_tall(const element& x) const {
    if (x.level == 0) return false;
    const auto has_tall = [&](const terms& p) {
      return std::ranges::any_of(p, [&](const element& part) { return is_tall(part); });
    };
    return levels_[x.level - 1].is_tall || has_tall(x.parts);
  }

  /// A `scale` over x, or empty for zero.
  GRAZE_NOINLINE std::optional<element> invert(const element& x, const element& scale) {
    if (x.is_plain_zero() || is_spent()) return std::nullopt;
    if (x.level == 0) return product(scale, counted(long_ratio{1} / x.ratio));
    terms first = levels_[x.level - 1].modulus, second = x.parts;
    const std::size_t whole = first.size();
    divide(second, first);
    // Each remainder is x times its factor.
    element first_factor, second_factor = scale;
    while (const auto by = make_monic(second)) {
      second_factor = product(second_factor, *by);
      if (second.size() == 1) return second_factor;
      const element times = of(x.level, divide(first, second));
      first_factor = sum(std::move(first_factor), negated(product(times, second_factor)));
      std::swap(first, second);
      std::swap(first_factor, second_factor);
    }
    if (first.size() == whole || is_spent()) return std::nullopt;
    split(x.level, std::move(first));
    return invert(x, scale);
  }

  /// For a number that, times `scale`, is a simple root of p.
  GRAZE_NOINLINE element adjoin(terms p, const Root& number, const element& scale = {1}) {
    make_monic(p);
    if (is_spent()) return {};
    const auto tall = [&](const element& part) { return is_tall(part); };
    const bool is_above_tall = p.size() > 3 || std::ranges::any_of(p, tall);
    levels_.push_back({std::move(p), number, scale, is_above_tall});
    const std::size_t level = levels_.size();
    const auto root = [&](int limbs) { return root_of(level, limbs); };
    // Degenerate input leads to roots that are short fractions, or that are here already.
    const tracked_long own = root(usual_limbs);
    if (own.is_sharper_than(160)) {
      const int size = top_bit(own.value);
      if (const auto found = short_fraction(shifted(own, -size), 64))
        try_root(level, {reduced(long_ratio{shifted(found->top, size), found->bottom})});
    }
    for (std::size_t other = 1; other < level; ++other) {
      const auto may_be = [&](int limbs) {
        return known_sign(root(limbs) - root_of(other, limbs)).value_or(0) == 0;
      };
      if (may_be(usual_limbs) && may_be(4 * usual_limbs)) try_root(level, linear({}, other));
    }
    if (levels_.back().modulus.size() > 2 && !is_spent()) return linear({}, level);
    element found = negated(std::move(levels_.back().modulus[0]));
    levels_.pop_back();
    return found;
  }

  /// For a number that, times `scale`, has the square x. It gives that product.
  GRAZE_NOINLINE element square_root(const element& x, const Root& root, const element& scale) {
    if (is_zero(x)) return {};
    for (std::size_t other = 0;
         x.level == 0 && scale.level == 0 && sign_of(scale.ratio) > 0 && other <= levels_.size();
         ++other) {
      const element known = other == 0 ? element{1} : linear({}, other);
      if (other > 0 && levels_[other - 1].modulus.size() != 3) continue;
      const element square = product(known, known);
      if (is_spent() || square.level > 0 || known_sign(enclose(known, usual_limbs)) != 1) continue;
      const long_ratio share = x.ratio / square.ratio;
      const dyadic top = exact_root(share.top * share.bottom);
      if (sign_of(top) != 0) return product(known, {reduced(long_ratio{top, share.bottom})});
    }
    terms p = no_terms();
    p.assign({negated(x), {}, {1}});
    return adjoin(std::move(p), root, scale);
  }

 private:
  struct extension {
    /// Monic.
    terms modulus;
    /// The root is their product.
    Root number;
    element scale;
    bool is_tall = false;
  };

  [[nodiscard]] tracked_long root_of(std::size_t level, int limbs) const {
    return levels_[level - 1].number(limbs) * enclose(levels_[level - 1].scale, limbs);
  }

  element counted(long_ratio x) {
    const auto size =
        static_cast<std::uint64_t>(x.top.view().form.size + x.bottom.view().form.size);
    allowed_ -= std::min(allowed_, (size + 8) * (size + 8));
    return {reduced(std::move(x))};
  }

  static element of(std::size_t level, terms parts) {
    while (!parts.empty() && parts.back().is_plain_zero()) parts.pop_back();
    if (parts.size() > 1) return {{}, level, std::move(parts)};
    return parts.empty() ? element{} : std::move(parts[0]);
  }

  /// That level's root, plus a constant.
  [[nodiscard]] element linear(element constant, std::size_t level) const {
    element out{{}, level, no_terms()};
    out.parts.assign({std::move(constant), {1}});
    return out;
  }

  /// Gives the quotient by a monic divisor, and leaves the remainder.
  GRAZE_NOINLINE terms divide(terms& rest, const terms& divisor) {
    terms out = no_terms();
    if (rest.size() >= divisor.size()) out.resize(rest.size() - divisor.size() + 1);
    for (std::size_t i = out.size(); i-- > 0;) {
      out[i] = std::move(rest.back());
      rest.pop_back();
      for (std::size_t j = 0; j + 1 < divisor.size(); ++j)
        rest[i + j] = sum(std::move(rest[i + j]), negated(product(out[i], divisor[j])));
    }
    return out;
  }

  /// Gives the factor, unless p is zero.
  GRAZE_NOINLINE std::optional<element> make_monic(terms& p) {
    for (; !p.empty(); p.pop_back()) {
      auto scale = inverse(p.back());
      if (!scale) continue;
      for (std::size_t i = 0; i + 1 < p.size(); ++i) p[i] = product(p[i], *scale);
      p.back() = {1};
      return scale;
    }
    return std::nullopt;
  }

  GRAZE_NOINLINE void try_root(std::size_t level, const element& x) {
    terms rest = levels_[level - 1].modulus;
    if (rest.size() == 2) return;
    terms factor = linear(negated(x), level).parts;
    divide(rest, factor);
    if (is_zero(rest[0])) split(level, std::move(factor));
  }

  /// The root is simple, so just one of a modulus's two factors has it.
  GRAZE_NOINLINE void split(std::size_t level, terms factor) {
    terms rest = levels_[level - 1].modulus;
    terms other = divide(rest, factor);
    if (is_spent()) return;
    const bool is_first = is_the_zero(factor, other, level);
    levels_[level - 1].modulus = std::move(is_first ? factor : other);
  }

  /// For two polynomials of which just one is zero at that level's root: whether it is the first.
  [[nodiscard]] bool is_the_zero(const terms& p, const terms& q, std::size_t level) const {
    for (int limbs = usual_limbs;; limbs *= 2) {
      if (known_sign(enclose(q, level, limbs)).value_or(0) != 0) return true;
      if (known_sign(enclose(p, level, limbs)).value_or(0) != 0) return false;
    }
  }

  [[nodiscard]] tracked_long enclose(const element& x, int limbs) const {
    if (x.level > 0) return enclose(x.parts, x.level, limbs);
    return tracked_long::within(x.ratio.top, {}, limbs) /
           tracked_long::within(x.ratio.bottom, {}, limbs);
  }

  [[nodiscard]] GRAZE_NOINLINE tracked_long enclose(const terms& p, std::size_t level,
                                                    int limbs) const {
    const tracked_long x = root_of(level, limbs);
    tracked_long out{{}, {}, limbs};
    for (std::size_t i = p.size(); i-- > 0;) out = out * x + enclose(p[i], limbs);
    return out;
  }

  arena* home_;
  arena_vector<extension> levels_;
  std::uint64_t allowed_ = 0;
};

}  // namespace GRAZE_PER_TARGET::number
