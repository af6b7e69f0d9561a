// Drawing a scene costs far more than a closed form does, even in `rational`. So a scene's shapes
// are built once in each scalar, and only moved.
#include "properties/properties.hpp"
#include "properties/requests.hpp"
#include "prove/inquiry.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace graze::harness {
namespace {

/// One query in one scalar, with every shape built.
class prepared_query {
 public:
  prepared_query(request asked, const scalar& in, std::size_t slot)
      : asked_(std::move(asked)), overload_(&in.overload_for(asked_)), slot_(slot) {
    for (std::size_t i = 0; i < asked_.args.size(); ++i) {
      if (i == slot || overload_->parameters[i].type != schema::kind::any_shape) continue;
      asked_.args[i] = in.shop(asked_.dimension).build(asked_.args[i]);
    }
  }

  [[nodiscard]] const request& asked() const { return asked_; }

  verdict at(const value& b) {
    asked_.args[slot_] = b;
    return answer_by(*overload_, asked_);
  }

 private:
  request asked_;
  const entry* overload_;
  std::size_t slot_;
};

struct query_pair {
  prepared_query tested;
  prepared_query truth;
  bool decision;
  counts seen{};
};

/// Where b goes: it is the second shape. Nothing unless that may be of any type.
std::optional<std::size_t> slot_of_b(const entry& overload) {
  int shapes = 0;
  for (std::size_t i = 0; i < overload.parameters.size(); ++i) {
    const schema::kind type = overload.parameters[i].type;
    if (type >= schema::kind::record && ++shapes == 2 && type == schema::kind::any_shape) return i;
  }
  return {};
}

std::vector<query_pair> queries_of_b(const inquiry& task, const scene& given,
                                     const scalar& reference) {
  std::vector<query_pair> out;
  for (const request& asked : requests_for(given, *task.in)) {
    if (!task.wants(asked.query) || depends_on_scalar(asked)) continue;
    const auto slot = slot_of_b(task.in->overload_for(asked));
    if (!slot) continue;
    out.push_back({{asked, *task.in, *slot},
                   {widened(asked, task.in->numbers), reference, *slot},
                   is_decision(asked.query)});
  }
  return out;
}

/// Offsets in raw units, without repeats. Short ones are likelier, since ties are among them.
std::set<std::array<std::int64_t, 3>> offsets_for(const inquiry& task, sampler& roll) {
  // A generator for each number would cost as much as the queries.
  rc::Random random{roll.bits()};
  const auto power = [&] {
    return random.next() % static_cast<std::uint64_t>(task.in->numbers.digits() - 1);
  };
  std::set<std::array<std::int64_t, 3>> out;
  for (std::uint64_t left = task.out->asked.nearby; left > 0; --left) {
    const std::uint64_t most = std::uint64_t{1} << std::min({power(), power()});
    std::array<std::int64_t, 3> steps{};
    for (std::int64_t& x : std::span{steps}.first(task.pair.dimension)) {
      x = static_cast<std::int64_t>(random.next() % (2 * most + 1) - most);
    }
    out.insert(steps);
  }
  // That may be the scene itself.
  out.erase(std::array<std::int64_t, 3>{});
  return out;
}

}  // namespace

void visit_neighbours(const inquiry& task, const scene& given, sampler& roll) {
  static const scalar& reference = scalar_named("rational");
  const value b = at_boundary(task, given, roll);
  if (b.is_null()) return;
  const std::size_t n = given.dimension();
  const format& numbers = task.in->numbers;
  const workshop& shop = task.in->shop(n);
  const value exact_b =
      reference.shop(n).build(widened({"shape", value::list({shop.spell(b)})}, numbers).args[0]);
  const auto decision = [&](const char* query) {
    return prepared_query{{query, value::list({given.a, b}), n}, *task.in, 1};
  };
  prepared_query meets = decision("intersects");
  prepared_query penetrates = decision("penetrates");
  std::vector<query_pair> queries = queries_of_b(task, given, reference);
  comparisons& compared = task.compared();
  for (const auto& steps : offsets_for(task, roll)) {
    const value offset = offset_of(std::span{steps}.first(n), numbers);
    const value there = shop.translate(b, offset);
    if (there.is_null()) continue;
    const value exactly_there = reference.shop(n).translate(exact_b, offset);
    const bool touch = meets.at(there).answer.is_true() && !penetrates.at(there).answer.is_true();
    for (query_pair& query : queries) {
      const verdict got = query.tested.at(there);
      const value truth = query.truth.at(exactly_there).answer;
      query.seen.add(is_hit(got.answer), touch, task.has_filter() && got.by_filter);
      compared += credit_for(query.decision, got.answer);
      const request& asked = query.tested.asked();
      if (query.decision ? got.answer == truth : agrees(got.answer, truth, numbers, asked.query)) {
        continue;
      }
      task.dispute({asked, task.in, got.answer}, "b moved to another place in rational", nullptr);
    }
  }
  for (const query_pair& query : queries) {
    if (query.seen.cases > 0) task.row(query.tested.asked().query) += query.seen;
  }
}

}  // namespace graze::harness
