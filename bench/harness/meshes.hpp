// The rows that time a mesh's tree, for graze and for its peers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "figure.hpp"
#include "row.hpp"

namespace bench {

using face = std::array<std::uint32_t, 3>;

struct sight {
  place origin, direction;
};

struct model {
  std::vector<place> points;
  std::vector<face> faces;
  std::vector<sight> sights;
};

struct mesh_contender {
  entry (*cast)(const char* name, const model&) = nullptr;
  entry (*build)(const char* name, const model&) = nullptr;
  const char* name = nullptr;
};

inline std::vector<mesh_contender>& mesh_contenders() {
  static std::vector<mesh_contender> all;
  return all;
}

/// A caster is made from a model, and can `aim` a sight and `cast` it.
template <class Caster>
void enter_caster(const char* name) {
  const auto cast = [](const char* own, const model& target) {
    return timed(
        own, each_of(target.sights, Caster::aim),
        [caster = std::make_shared<Caster>(target)](const auto& ray) { return caster->cast(ray); });
  };
  const auto build = [](const char* own, const model& target) {
    return timed(own, std::vector{&target}, [](const model* source) {
      Caster made{*source};
      keep(made);
      return answer{};
    });
  };
  // graze goes first, and so checks the model before a peer reads it.
  auto& all = mesh_contenders();
  all.insert(std::ranges::find_if_not(all, is_ours, &mesh_contender::name), {cast, build, name});
}

}  // namespace bench
