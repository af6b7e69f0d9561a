// A function along a curve plus up to three square roots of others: its sign, and its zeros.
#pragma once

#include <graze/number/on_curve.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace GRAZE_PER_TARGET::number {

/// x·√scale + Σ ±√squares, for a positive scale.
struct root_sum {
  on_curve x;
  dyadic scale{one{}};
  std::array<on_curve, 3> squares{};
  std::array<int, 3> signs{};
  std::size_t count = 0;

  void add(int sign, on_curve square) {
    if (square.is_zero()) return;
    signs[count] = sign;
    squares[count++] = std::move(square);
  }

  /// The terms fall into two groups of two at most. If their signs differ, their squares decide.
  [[nodiscard]] GRAZE_NOINLINE int sign() const {
    const int side = sign_of(x);
    if (count == 0) return side;
    const auto term = [&](std::size_t k) { return signs[k] * sign_of(squares[k]); };
    const int left =
        count < 3 ? side
                  : sign_of_sum(side, term(0), [&] { return sign_of(x * x * scale - squares[0]); });
    const int right = count < 2
                          ? term(0)
                          : sign_of_sum(
                                term(count - 2), term(count - 1),
                                [&] { return sign_of(squares[count - 2] - squares[count - 1]); });
    return sign_of_sum(left, right, [&] { return squared(side).sign(); });
  }

  /// Zero wherever the sum is, with any signs for its roots.
  [[nodiscard]] polynomial norm() const { return count == 0 ? x.norm() : squared(1).norm(); }

 private:
  /// The first group's square less the second's, which has one root fewer. `side` is x's sign.
  [[nodiscard]] GRAZE_NOINLINE root_sum squared(int side) const {
    const on_curve lead = x * x * scale;
    root_sum out{(count == 3 ? lead + squares[0] : lead - squares[0]) - squares[1] - squares[2]};
    if (count > 1) {
      out.add(-signs[count - 2] * signs[count - 1],
              scaled<2>(squares[count - 2] * squares[count - 1]));
    }
    if (count > 2) out.add(side * signs[0], scaled<2>(lead * squares[0]));
    return out;
  }
};

}  // namespace GRAZE_PER_TARGET::number
