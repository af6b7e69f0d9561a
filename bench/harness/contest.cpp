#include "contest.hpp"

#include <array>
#include <map>
#include <utility>

#include "workloads.hpp"

namespace bench {
namespace {

constexpr std::array query_names{"intersects", "contact", "separation", "manifold", "warm",
                                 "distance",   "sweep",   "raycast",    "contains", "advance"};

using roster = std::vector<std::pair<std::string, entrant>>;

std::map<std::string, roster>& rosters() {
  static std::map<std::string, roster> by_contest;
  return by_contest;
}

std::multimap<std::string, contender>& peers() {
  static std::multimap<std::string, contender> by_group;
  return by_group;
}

/// Rows that are only reported get fewer cases and rounds.
bool has_target(const contest& in, workload load) {
  if (in.piled || load == workload::general || load >= workload::standing) return true;
  if (in.group == "closed") return load == workload::resting;
  const bool tie = load == workload::resting || load == workload::tilted;
  return tie && (in.group == "convex" || in.group == "wrapped" || in.asks == query::manifold ||
                 in.asks == query::sweep);
}

/// Enough that the branch predictor cannot learn them, which takes more for a short formula.
std::size_t case_count(const contest& in, workload load) {
  const bool general = load == workload::general;
  if (in.group == "rational") return 64;
  if (in.group == "closed" || in.asks == query::raycast) return general ? 16384 : 4096;
  if (has_target(in, load) && !general) return 512;
  const bool slow = in.group == "other" || (in.group == "curved" && in.asks != query::intersects);
  return !general ? 128 : slow ? 1024 : 4096;
}

entries prepare(const contest& in, workload load) {
  const roster& all = rosters().at(in.name());
  const oracle hits = [&](const trials& cases) {
    const entry exact = all.front().second(cases);
    std::vector<bool> out;
    for (std::size_t i = 0; i < cases.size(); ++i) out.push_back(exact.job->run(i, 1).hit);
    return out;
  };
  const trials cases = deal(in, load, case_count(in, load), hits);
  entries out;
  for (const auto& [name, make] : all) {
    out.push_back(make(cases));
    out.back().name = name;
  }
  const auto [first, last] = peers().equal_range(in.group);
  for (auto peer = first; peer != last; ++peer) peer->second(in, cases, out);
  return out;
}

demand demand_of(const contest& in, workload load) {
  if (load == workload::pyramid || load == workload::heap) return demand::likeness;
  if (in.piled || load == workload::resting || load == workload::tilted) return demand::ties;
  if (load >= workload::standing) return demand::ties;
  if (load != workload::general) return demand::count;
  return never_meet(in) ? demand::agreement : demand::balance;
}

}  // namespace

std::string contest::name() const {
  return group + '/' + query_names[static_cast<std::size_t>(asks)] + '/' +
         kind_names[static_cast<std::size_t>(a)] + '-' + kind_names[static_cast<std::size_t>(b)];
}

void enter(const contest& in, const char* name, entrant make) {
  roster& all = rosters()[in.name()];
  all.emplace_back(name, make);
  if (all.size() > 1) return;
  const workload_list& usual = in.piled ? pile_workloads : workloads;
  std::vector loads(usual.begin(), usual.end());
  if (in.b == kind::cylinder && (in.a == kind::obb || in.a == kind::triangle))
    loads.insert(loads.end(), cylinder_workloads.begin(), cylinder_workloads.end());
  for (const auto& [load, title] : loads) {
    const bool general = load == workload::general;
    if (!general && in.group == "rational") continue;
    // Only the piles have frames for a warm start to go through.
    if (in.asks == query::warm && load >= workload::unrotated) continue;
    // Shapes that rest on each other are no tie for `contains`.
    if (in.asks == query::contains && demand_of(in, load) == demand::ties) continue;
    add_row({.name = in.name() + '/' + title,
             .prepare = [in, which = load] { return prepare(in, which); },
             .checks = demand_of(in, load),
             .rounds = has_target(in, load) ? 9 : 3});
  }
}

void enter_peer(const std::vector<std::string>& groups, const contender& peer) {
  for (const std::string& group : groups) peers().emplace(group, peer);
}

}  // namespace bench
