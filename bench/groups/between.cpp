// Sweeps of shapes that deform, on the Sample-Queries of Wang and others where those are present,
// and of rectangles that turn.
#include <graze/query/sweep_between.hpp>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "harness/dice.hpp"
#include "harness/shapes.hpp"
#include "harness/swings.hpp"
#include "textbook/cubic.hpp"

namespace bench {
namespace {

using textbook::stencil;

/// Each line has 24 quoted fractions, which doubles hold: both states of one shape, then the other.
std::vector<stencil> read_stencils() {
  std::vector<stencil> out;
  std::ifstream file{GRAZE_DEFORMING_CASES};
  for (std::string line; std::getline(file, line);) {
    std::vector<double> all;
    for (std::size_t at = 0; (at = line.find('"', at)) != std::string::npos;) {
      char* end = nullptr;
      const double top = std::strtod(&line[++at], &end);
      if (end != &line[at]) all.push_back(*end == '/' ? top / std::strtod(end + 1, nullptr) : top);
    }
    stencil& next = out.emplace_back(stencil{line.find("triangle") != std::string::npos});
    const std::size_t own = next.has_face ? 1 : 2;
    for (std::size_t i = 0; i < 8; ++i) {
      const std::size_t end = i / 4, k = i % 4;
      const std::size_t at = 3 * (k < own ? end * own + k : own + end * (4 - own) + k);
      next.at[end][k] = {all.at(at), all.at(at + 1), all.at(at + 2)};
    }
  }
  return out;
}

template <class Result>
answer answer_of(const Result& found) {
  keep(found);
  if constexpr (std::same_as<Result, bool>) {
    return {found};
  } else {
    return {found.has_value(), found ? graze::scalar_cast<double>(found->t) : 0};
  }
}

template <template <class, class> class A, template <class, class> class B>
using four_states = std::tuple<A<double, d3>, A<double, d3>, B<double, d3>, B<double, d3>>;

std::variant<four_states<graze::point, graze::triangle>,
             four_states<graze::segment, graze::segment>>
shapes_of(const stencil& x) {
  using graze::point, graze::segment, graze::triangle;
  const auto p = [&](std::size_t k) { return vec_from<double>(x.at[0][k]); };
  const auto q = [&](std::size_t k) { return vec_from<double>(x.at[1][k]); };
  if (x.has_face) {
    return std::tuple{point{p(0)}, point{q(0)}, triangle{p(1), p(2), p(3)},
                      triangle{q(1), q(2), q(3)}};
  }
  return std::tuple{segment{p(0), p(1)}, segment{q(0), q(1)}, segment{p(2), p(3)},
                    segment{q(2), q(3)}};
}

template <class Query>
entry deform(const std::vector<stencil>& cases, Query query) {
  return timed("double", each_of(cases, shapes_of), [query](const auto& either) {
    return answer_of(std::visit([&](const auto& x) { return std::apply(query, x); }, either));
  });
}

entry solve_cubics(const std::vector<stencil>& cases) {
  return timed("textbook", cases, [](const stencil& x) {
    const double t = textbook::cubic_sweep(x);
    return answer{t <= 1, t};
  });
}

entry turn(const std::vector<swing>& cases) {
  const auto states = [](const swing& x) {
    const auto box = [&](std::size_t side, std::size_t end) {
      return graze::obb{vec_from<fixed64, d2>(x[side].at[end]),
                        rotation_from<fixed64, d2>(x[side].turn[end]),
                        vec_from<fixed64, d2>(x[side].extent)};
    };
    return std::array{box(0, 0), box(0, 1), box(1, 0), box(1, 1)};
  };
  return timed("fixed64", each_of(cases, states),
               [](const auto& x) { return answer_of(sweep_between(x[0], x[1], x[2], x[3])); });
}

/// They start apart, and about half hit.
std::vector<swing> swings(bool both_move) {
  dice roll{21, true};
  std::vector<swing> out(1024);
  for (swing& next : out) {
    next[0] = {
        roll.sizes(), {roll.on_sphere(5), roll.within(4)}, {roll.rotation(), roll.rotation()}};
    next[1] = {roll.sizes(), {}, {roll.rotation(), roll.rotation()}};
    next[1].at[1] = both_move ? roll.within(1) : place{};
    if (!both_move) next[1].turn[1] = next[1].turn[0];
  }
  return out;
}

template <class Case>
std::vector<Case> slowest_of(const std::vector<Case>& cases, const entry& ours) {
  std::vector<double> times(cases.size(), std::numeric_limits<double>::max());
  for (std::size_t i = 0; i < 3 * cases.size(); ++i) {
    const auto start = std::chrono::steady_clock::now();
    ours.job->run(i % cases.size(), 1);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    times[i % cases.size()] = std::min(times[i % cases.size()], taken.count());
  }
  return {cases[static_cast<std::size_t>(std::ranges::max_element(times) - times.begin())]};
}

template <class Cases, class Ours, class Peer>
void add_rows(const std::string& name, Cases make, Ours ours, Peer peer) {
  for (const bool slowest : {false, true}) {
    const auto prepare = [=] {
      const auto cases = slowest ? slowest_of(make(), ours(make())) : make();
      entries out;
      out.push_back(ours(cases));
      if (*peer != nullptr) out.push_back((*peer)(cases));
      return out;
    };
    add_row({"between/" + name + (slowest ? "/slowest" : "/mean"), prepare, demand::count, 3});
  }
}

[[maybe_unused]] const bool registered = [] {
  static constexpr auto cubic = &solve_cubics;
  const auto add_deforming = [](const char* name, auto query) {
    add_rows(name, read_stencils, [=](const auto& cases) { return deform(cases, query); }, &cubic);
  };
  if (std::filesystem::exists(GRAZE_DEFORMING_CASES)) {
    add_deforming("deforming/touches",
                  [](const auto&... x) { return sweep_between_touches(x...); });
    add_deforming("deforming/hit", [](const auto&... x) { return sweep_between(x...); });
  }
  add_rows("turning/one", [] { return swings(false); }, turn, &swing_peer);
  add_rows("turning/both", [] { return swings(true); }, turn, &swing_peer);
  return true;
}();

}  // namespace
}  // namespace bench
