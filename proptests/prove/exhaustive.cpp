// Every pair of 2D shapes that has a closed form, on every input that a tiny format can hold.
// Compiled once for each count of fraction bits, which the build names.
#include "data/text.hpp"
#include "prove/flat_oracle.hpp"
#include "prove/work.hpp"
#include "reference/coords.hpp"
#include "table/write.hpp"

#include <graze/linear/orientation.hpp>
#include <graze/query/contains.hpp>
#include <graze/query/intersects.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <limits>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

namespace graze::harness {
namespace {

using S = fixed<2, GRAZE_FRACTION_BITS>;
using V = vec<S, d2>;

/// Calls `f` with one item of each list, in every way.
template <class F, class First, class... Rest>
void combine(const F& f, const std::vector<First>& first, const std::vector<Rest>&... rest) {
  for (const First& x : first) {
    if constexpr (sizeof...(Rest) == 0) {
      f(x);
    } else {
      combine([&](const auto&... others) { f(x, others...); }, rest...);
    }
  }
}

/// Each value of the type once: whatever its factory makes of any values of its fields.
template <class T>
std::vector<T> every() {
  std::vector<T> out;
  if constexpr (Scalar<T>) {
    using limits = std::numeric_limits<S>;
    for (auto raw = limits::lowest().raw(); raw <= limits::max().raw(); ++raw) {
      out.push_back(S::from_raw(raw));
    }
  } else if constexpr (Vector<T>) {
    combine([&](S x, S y) { out.push_back({x, y}); }, every<S>(), every<S>());
  } else {
    std::unordered_set<T> seen;
    const auto offer = [&](const auto&... parts) {
      const result<T> made = T::try_make(parts...);
      if (made && seen.insert(*made).second) out.push_back(*made);
    };
    with_fields<T>([&]<class... F>(F...) { combine(offer, every<field_type<T, F>>()...); });
  }
  return out;
}

template <class T>
struct catalogue {
  std::vector<T> shapes = every<T>();
  std::vector<figure> figures;

  catalogue() {
    for (const T& shape : shapes) figures.emplace_back(write(shape));
  }

  static const catalogue& get() {
    static const catalogue all;
    return all;
  }
};

/// One first argument against every second one.
class sweep_of_one {
 public:
  sweep_of_one(row_name name, std::uint64_t unit, proof& out)
      : name_(std::move(name)), unit_(unit), out_(&out), row_(&out.rows[name_]) {}

  template <class Ask, class Answer, class... Args>
  void check(const Ask& ask, Answer truth, bool hit, bool touch, const Args&... args) {
    const std::size_t before = detail::escalations;
    const Answer got = ask(args...);
    row_->add(hit, touch, detail::escalations == before);
    if (got != truth) [[unlikely]] {
      disagree(value::list({write(args)...}), write(got), write(truth));
    }
  }

 private:
  void disagree(const value& args, const value& got, const value& truth) {
    ++row_->disagreements;
    const value line = value::record()
                           .set("query", value::word(name_.query))
                           .set("args", args)
                           .set("expect", truth);
    out_->keep(name_.query, {unit_, name_.path() + ": whole numbers decide otherwise\n" +
                                        to_json(line) + "\n  gave " + to_json(got)});
  }

  row_name name_;
  std::uint64_t unit_;
  proof* out_;
  counts* row_;
};

/// The rows end to end, with a unit for each first argument.
class plan {
 public:
  explicit plan(row_test wanted) : wanted_(std::move(wanted)) {}

  template <class A, class B>
  void add_pair() {
    // The library swaps the arguments, so the other order is the same code.
    if constexpr (detail::HasClosedForm<false, A, B>) {
      add_row<A, B>(
          "intersects", [](const A& a, const B& b) { return intersects(a, b); },
          [](const figure& a, const figure& b) { return figures_meet(a, b, false); });
    }
    if constexpr (detail::HasClosedForm<true, A, B>) {
      add_row<A, B>(
          "penetrates", [](const A& a, const B& b) { return penetrates(a, b); },
          [](const figure& a, const figure& b) { return figures_meet(a, b, true); });
    }
    if constexpr (!detail::Is<A, obb> && requires(A a, B b) { detail::closed_contains(a, b); }) {
      add_row<A, B>(
          "contains", [](const A& a, const B& b) { return contains(a, b); }, figure_contains);
    }
  }

  void add_orientation() {
    const row_name name{"orientation", 2, "point", "point"};
    if (!wanted_(name)) return;
    const std::vector<V> points = every<V>();
    add(name, points.size(), [points](std::size_t i, sweep_of_one& run) {
      const auto turn = [&, a = points[i]](const V& b, const V& c) {
        const int area = (b.x.raw() - a.x.raw()) * (c.y.raw() - a.y.raw()) -
                         (b.y.raw() - a.y.raw()) * (c.x.raw() - a.x.raw());
        run.check([](const auto&... p) { return orientation(p...); }, std::clamp(area, -1, 1),
                  area == 0, area == 0, a, b, c);
      };
      combine(turn, points, points);
    });
  }

  [[nodiscard]] work finished() const {
    return {units_, [rows = rows_](std::uint64_t unit, proof& out) {
              const row& found = *std::prev(std::ranges::upper_bound(rows, unit, {}, &row::first));
              sweep_of_one run{found.name, unit, out};
              found.run(static_cast<std::size_t>(unit - found.first), run);
            }};
  }

 private:
  struct row {
    std::uint64_t first;
    row_name name;
    std::function<void(std::size_t, sweep_of_one&)> run;
  };

  void add(const row_name& name, std::size_t count, decltype(row::run) run) {
    rows_.push_back({units_, name, std::move(run)});
    units_ += count;
  }

  template <class A, class B>
  void add_row(const char* query, bool (*ask)(const A&, const B&),
               bool (*oracle)(const figure&, const figure&)) {
    const row_name name{query, 2, A::name, B::name};
    if (!wanted_(name)) return;
    const auto& first = catalogue<A>::get();
    const auto& second = catalogue<B>::get();
    add(name, first.shapes.size(),
        [&first, &second, ask, oracle](std::size_t i, sweep_of_one& run) {
          const figure& a = first.figures[i];
          for (std::size_t j = 0; j < second.shapes.size(); ++j) {
            const figure& b = second.figures[j];
            const bool truth = oracle(a, b);
            const bool touch = !figures_meet(a, b, true) && figures_meet(a, b, false);
            run.check(ask, truth, truth, touch, first.shapes[i], second.shapes[j]);
          }
        });
  }

  row_test wanted_;
  std::vector<row> rows_;
  std::uint64_t units_ = 0;
};

template <class... Shapes>
void add_pairs(plan& out) {
  const auto with_each = [&]<class A>() { (out.add_pair<A, Shapes>(), ...); };
  (with_each.template operator()<Shapes>(), ...);
}

}  // namespace

template <>
work exhaustive_work<GRAZE_FRACTION_BITS>(const row_test& wanted) {
  plan out{wanted};
  out.add_orientation();
  add_pairs<point<S, d2>, ball<S, d2>, aabb<S, d2>, obb<S, d2>, segment<S, d2>, ray<S, d2>,
            capsule<S, d2>, triangle<S, d2>, plane<S, d2>, half_space<S, d2>>(out);
  return out.finished();
}

}  // namespace graze::harness
