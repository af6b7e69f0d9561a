// Makes table entries from lambdas. Pairs with code of their own are called with their own types.
#pragma once

#include "table/read.hpp"
#include "table/table.hpp"
#include "table/write.hpp"

#include <cstddef>
#include <optional>
#include <utility>

namespace graze::harness {

template <class F, class Answer, class... Args>
void add(table& out, const char* name, Answer (F::*)(const Args&...) const) {
  const auto call = [](const request& asked) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return write(F{}(read<Args>(asked.args[I])...));
    }(std::index_sequence_for<Args...>{});
  };
  out.push_back({name, {describe<Args>()...}, +call});
}

/// The lambda's parameter types say how its arguments are read.
template <class F>
void add(table& out, const char* name, F) {
  add(out, name, &F::operator());
}

/// Calls `f` with the shape as whichever of the `Kinds` it is, if any.
template <template <class, class> class... Kinds, Scalar S, Dimension D, class F>
void if_one_of(const any_shape<S, D>& shape, const F& f) {
  const auto offer = [&](const auto* typed) {
    if (typed != nullptr) f(*typed);
  };
  (offer(shape.template as<Kinds<S, D>>()), ...);
}

template <Shape T, class F>
void if_simple(const T& shape, const F& f) {
  if constexpr (AnyShape<T>) {
    if_one_of<point, ball, aabb, obb, segment, capsule, triangle, ray>(shape, f);
  } else {
    f(shape);
  }
}

template <class F, class A, class B>
auto on_pair(const A& a, const B& b, bool general) {
  std::optional<decltype(F{}(a, b))> answer;
  if (!general) {
    if_simple(a, [&](const auto& first) {
      if_simple(b, [&](const auto& second) { answer = F{}(first, second); });
    });
  }
  return answer ? *answer : F{}(a, b);
}

/// A query of one shape, given as a generic lambda.
template <class A, class F>
void add_single(table& out, const char* name, F) {
  const auto call = [](const request& asked) {
    const auto a = read<A>(asked.args[0]);
    std::optional<decltype(F{}(a))> answer;
    if (!asked.general) if_simple(a, [&](const auto& typed) { answer = F{}(typed); });
    return write(answer ? *answer : F{}(a));
  };
  out.push_back({name, {describe<A>()}, +call});
}

/// A query of two shapes, given as a generic lambda.
template <class A, class B, class F>
void add_pair(table& out, const char* name, F) {
  const auto call = [](const request& asked) {
    return write(on_pair<F>(read<A>(asked.args[0]), read<B>(asked.args[1]), asked.general));
  };
  out.push_back({name, {describe<A>(), describe<B>()}, +call});
}

/// The same for a decision that also has a closed form for a plane and any bounded shape.
template <class A, class F>
void add_meeting(table& out, const char* name, F) {
  const auto call = [](const request& asked) {
    const auto a = read<A>(asked.args[0]);
    const auto b = read<A>(asked.args[1]);
    std::optional<bool> answer;
    if (!asked.general) {
      if_one_of<plane, half_space>(a, [&](const auto& wall) {
        if (b.core().direction_count == 0) answer = F{}(wall, b);
      });
      if_one_of<plane, half_space>(b, [&](const auto& wall) {
        if (a.core().direction_count == 0) answer = F{}(a, wall);
      });
    }
    return write(answer ? *answer : on_pair<F>(a, b, asked.general));
  };
  out.push_back({name, {describe<A>(), describe<A>()}, +call});
}

}  // namespace graze::harness
