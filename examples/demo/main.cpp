// Casts rays from inside a closed mesh at its seams. Each must hit a triangle; one that does not
// has leaked between two of them.
#include <graze/linear/cast.hpp>
#include <graze/rational.hpp>
#include <graze/scalar/plain.hpp>
#include <graze/scene/mesh/raycast.hpp>
#include <graze/scene/mesh/triangle_mesh.hpp>

#include <CLI/CLI.hpp>

#include <cstddef>
#include <cstdio>
#include <ctime>
#include <exception>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "mesh.hpp"
#include "volley.hpp"

namespace demo {
namespace {

using namespace graze;

constexpr position far_away{1500, -2500, 3500};

template <Scalar S>
struct outcome {
  std::vector<std::optional<mesh_hit<S, d3>>> hits;
  double seconds = 0;
};

template <Scalar S>
outcome<S> cast(const std::vector<shot>& shots, const mesh& surface) {
  const auto converted = [](const position& p) { return scalar_cast<S>(p); };
  const triangle_mesh target{surface.vertices | std::views::transform(converted), surface.faces};
  std::vector<ray<S, d3>> rays;
  rays.reserve(shots.size());
  for (const shot& s : shots) rays.emplace_back(converted(s.origin), converted(s.direction));

  outcome<S> out;
  out.hits.reserve(rays.size());
  const std::clock_t start = std::clock();
  for (const auto& sight : rays) out.hits.push_back(raycast(sight, target));
  out.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  return out;
}

/// The same triangle. An exact scalar must also have rational's t, point and normal, rounded.
template <Scalar S>
bool agrees(const mesh_hit<S, d3>& found, const mesh_hit<rational, d3>& truth) {
  const auto same = [](const auto& v, const auto& exact) {
    return v && exact ? *v == scalar_cast<S>(*exact) : !v && !exact;
  };
  if (found.triangle_index != truth.triangle_index) return false;
  return !ExactScalar<S> || (found.t == scalar_cast<S>(truth.t) && same(found.point, truth.point) &&
                             same(found.normal, truth.normal));
}

struct row {
  std::string name;
  std::size_t leaks = 0;
  std::size_t wrong = 0;
  std::size_t queries = 0;
  double seconds = 0;
};

template <Scalar S>
row score(const std::string& name, const outcome<S>& found, const outcome<rational>& truth) {
  row out{name, 0, 0, found.hits.size(), found.seconds};
  for (std::size_t i = 0; i < out.queries; ++i) {
    const auto& own = found.hits[i];
    const auto& wanted = truth.hits[i];
    if (!own) ++out.leaks;
    if (own && wanted ? !agrees(*own, *wanted) : own || wanted) ++out.wrong;
  }
  return out;
}

/// Prints a row, and says whether it is faultless.
bool report(const row& r) {
  std::printf("%-16s %11zu %21zu %9zu %13.0f\n", r.name.c_str(), r.leaks, r.wrong, r.queries,
              r.seconds * 1e9 / static_cast<double>(r.queries));
  return r.leaks == 0 && r.wrong == 0;
}

/// At this distance a double holds every value of the other scalars, so it carries them unchanged.
template <Scalar S>
position rounded(const position& p) {
  return scalar_cast<double>(scalar_cast<S>(p));
}

struct trial {
  row exact, plain, truth;
};

template <Scalar S>
trial try_scalar(const std::string& name, const std::vector<edge>& seams, mesh surface) {
  for (position& p : surface.vertices) p = rounded<S>(p);
  const std::vector<shot> shots = aim_at(seams, surface, rounded<S>);
  const outcome truth = cast<rational>(shots, surface);
  return {score(name, cast<S>(shots, surface), truth),
          score("plain<" + name + ">", cast<plain<S>>(shots, surface), truth),
          score("rational", truth, truth)};
}

bool run(const std::string& name, const mesh& input) {
  const mesh surface = placed_at(input, far_away);
  const std::vector<edge> seams = seams_of(surface);
  const std::vector trials{try_scalar<fixed64>("fixed64", seams, surface),
                           try_scalar<fixed32>("fixed32", seams, surface),
                           try_scalar<float>("float", seams, surface),
                           try_scalar<double>("double", seams, surface)};

  std::printf("%s: %zu vertices, %zu triangles, scaled to 2 units and moved to (%g, %g, %g).\n",
              name.c_str(), surface.vertices.size(), surface.faces.size(), far_away.x, far_away.y,
              far_away.z);
  std::printf(
      "%zu rays start strictly inside, each aimed exactly at a vertex or the middle of an edge.\n"
      "A ray that hits no triangle has leaked. A query is one raycast(ray, mesh), through\n"
      "the mesh's tree. It differs if it finds another triangle or, for an exact scalar, another\n"
      "t, point or normal. Nearly all meet several triangles at once, the slow case.\n\n"
      "scalar           leaked rays  differ from rational   queries  ns per query\n",
      seams.size());
  bool faultless = true;
  for (const trial& t : trials) faultless &= report(t.exact);
  faultless &= report(trials.back().truth);
  for (const trial& t : trials) report(t.plain);
  std::printf("\nplain<T> runs the same formulas in T's own arithmetic, with no guarantee.\n");
  return faultless;
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
  CLI::App app{"Casts rays at the seams of a closed mesh, with every scalar."};
  app.footer("Exits with 1 if an exact scalar leaks or differs, and with 2 on bad input.");
  std::string path;
  auto* given = app.add_option("MESH", path, "An OBJ file; by default, a generated torus");
  std::size_t triangles = 2304;
  app.add_option("--triangles", triangles, "The least number of triangles in the torus")
      ->check(CLI::Range(1, 10'000'000))
      ->excludes(given);
  try {
    app.parse(argc, argv);
    const bool faultless = *given ? demo::run(path, demo::load_obj(path))
                                  : demo::run("A bumpy torus", demo::bumpy_torus(triangles));
    return faultless ? 0 : 1;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "graze_demo: %s: %s\n", path.c_str(), error.what());
    return 2;
  }
}
