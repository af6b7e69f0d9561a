// Functions a(s) + b(s)·√ω(s) along a curve, which act as numbers at one point of it.
#pragma once

#include <graze/number/algebraic.hpp>
#include <graze/number/surd.hpp>

#include <utility>

namespace GRAZE_PER_TARGET::number {

struct curve {
  /// ω, which is nowhere negative.
  polynomial radicand{};
  /// The s at which signs are taken. Constants need none.
  algebraic* at = nullptr;

  [[nodiscard]] int sign(const polynomial& p) const {
    if (p.degree() > 0) return at->sign_at(p);
    return p.is_zero() ? 0 : sign_of(p[0]);
  }
};

struct on_curve {
  using number_tag = void;

  polynomial a{};
  polynomial b{};
  const curve* path = nullptr;

  /// All along the curve.
  [[nodiscard]] bool is_zero() const { return a.is_zero() && b.is_zero(); }

  /// It is zero wherever this is, or this with the other square root.
  [[nodiscard]] polynomial norm() const {
    if (b.is_zero()) return a;
    return a.is_zero() ? b : a * a - b * b * path->radicand;
  }

  friend on_curve operator+(const on_curve& x, const on_curve& y) {
    return {x.a + y.a, x.b + y.b, x.shared(y)};
  }
  friend on_curve operator-(const on_curve& x, const on_curve& y) {
    return {x.a - y.a, x.b - y.b, x.shared(y)};
  }
  friend on_curve operator-(const on_curve& x) { return {-x.a, -x.b, x.path}; }
  friend on_curve operator*(const on_curve& x, const dyadic& k) {
    return {x.a * k, x.b * k, x.path};
  }
  friend on_curve operator*(const dyadic& k, const on_curve& x) { return x * k; }

  GRAZE_NOINLINE friend on_curve operator*(const on_curve& x, const on_curve& y) {
    on_curve out{x.a * y.a, x.a * y.b + x.b * y.a, x.shared(y)};
    if (!x.b.is_zero() && !y.b.is_zero()) out.a = out.a + x.b * y.b * out.path->radicand;
    return out;
  }

  GRAZE_NOINLINE friend int sign_of(const on_curve& x) {
    if (x.path == nullptr) return curve{}.sign(x.a);
    const curve& here = *x.path;
    const int root = x.b.is_zero() ? 0 : here.sign(x.b) * here.sign(here.radicand);
    return sign_of_sum(here.sign(x.a), root, [&] { return here.sign(x.norm()); });
  }

 private:
  [[nodiscard]] const curve* shared(const on_curve& y) const {
    return path != nullptr ? path : y.path;
  }
};

template <int Power>
on_curve scaled(const on_curve& x) {
  return x * dyadic{1, Power};
}

}  // namespace GRAZE_PER_TARGET::number
