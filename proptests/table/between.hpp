// Sweeps of shapes that turn or deform.
#pragma once

#include "table/entries.hpp"

#include <graze/query/advance_between.hpp>

#include <optional>

namespace graze::harness {

template <Scalar S, Dimension D>
value written_between(const std::optional<between_hit<S, D>>& x) {
  return x ? write<hit<S, D>>(*x).set("t_down", write(x->t_down)) : value{};
}

inline value written_between(bool hits) { return value::flag(hits); }

template <Scalar S, Dimension D>
void add_between(table& out) {
  using shape = any_shape<S, D>;
  const auto with_clearance = [&]<class F>(const char* name, F) {
    add(out, name, [](const shape& a, const shape& a_end, const shape& b, const shape& b_end) {
      return written_between(F{}(a, a_end, b, b_end, S{0}));
    });
    add(out, name,
        [](const shape& a, const shape& a_end, const shape& b, const shape& b_end,
           const S& clearance) { return written_between(F{}(a, a_end, b, b_end, clearance)); });
  };
  with_clearance("sweep_between", [](const auto&... x) { return sweep_between(x...); });
  with_clearance("sweep_between_strict",
                 [](const auto&... x) { return sweep_between_strict(x...); });
  with_clearance("sweep_between_touches",
                 [](const auto&... x) { return sweep_between_touches(x...); });
  with_clearance("sweep_between_penetrates",
                 [](const auto&... x) { return sweep_between_penetrates(x...); });
  add(out, "advance_between", [](const posed<shape>& a, const pose<S, D>& end, const shape& b) {
    const auto moved = advance_between(a, end, b);
    return value::record()
        .set("frame", write(moved.frame))
        .set("t", write(moved.t))
        .set("blocked", write(moved.blocked))
        .set("started_inside", write(moved.started_inside));
  });
}

}  // namespace graze::harness
