// Casts rays from inside a closed mesh at its seams. Each must hit a triangle; one that does not
// has leaked between two of them.
#include <graze/linear/cast.hpp>
#include <graze/query/intersects.hpp>
#include <graze/rational.hpp>
#include <graze/scalar/plain.hpp>

#include <CLI/CLI.hpp>

#include <cstddef>
#include <cstdio>
#include <ctime>
#include <exception>
#include <string>
#include <vector>

#include "mesh.hpp"
#include "volley.hpp"

namespace demo {
namespace {

using namespace graze;

constexpr position far_away{1500, -2500, 3500};

struct outcome {
  std::vector<bool> decisions;
  std::size_t leaks = 0;
  double seconds = 0;
};

template <Scalar S>
outcome cast(const std::vector<shot>& shots, const mesh& surface) {
  std::vector<triangle<S, d3>> triangles;
  for (const auto& [a, b, c] : surface.faces) {
    triangles.push_back(scalar_cast<S>(
        triangle<double, d3>{surface.vertices[a], surface.vertices[b], surface.vertices[c]}));
  }
  std::vector<ray<S, d3>> rays;
  for (const shot& s : shots)
    rays.push_back(scalar_cast<S>(ray<double, d3>{s.origin, s.direction}));

  outcome out;
  const std::clock_t start = std::clock();
  for (std::size_t i = 0; i < rays.size(); ++i) {
    bool stopped = false;
    for (const std::size_t f : shots[i].faces) {
      const bool hit = intersects(rays[i], triangles[f]);
      out.decisions.push_back(hit);
      stopped = stopped || hit;
    }
    if (!stopped) ++out.leaks;
  }
  out.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  return out;
}

/// Prints a row, and says whether it is faultless.
bool report(const std::string& name, const outcome& found, const outcome& truth) {
  const std::size_t queries = found.decisions.size();
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < queries; ++i) wrong += found.decisions[i] != truth.decisions[i];
  std::printf("%-16s %11zu %21zu %9zu %13.0f\n", name.c_str(), found.leaks, wrong, queries,
              found.seconds * 1e9 / static_cast<double>(queries));
  return found.leaks == 0 && wrong == 0;
}

/// At this distance a double holds every value of the other scalars, so it carries them unchanged.
template <Scalar S>
position rounded(const position& p) {
  return scalar_cast<double>(scalar_cast<S>(p));
}

struct trial {
  std::string name;
  outcome exact, plain, truth;
};

template <Scalar S>
trial try_scalar(const std::string& name, const std::vector<edge>& seams, mesh surface) {
  for (position& p : surface.vertices) p = rounded<S>(p);
  const std::vector<shot> shots = aim_at(seams, surface, rounded<S>);
  return {name, cast<S>(shots, surface), cast<plain<S>>(shots, surface),
          cast<rational>(shots, surface)};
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
      "A ray that hits no triangle has leaked. A query is one intersects(ray, triangle), asked\n"
      "of each triangle whose bounding box the ray touches. Many are exact ties, the slow case.\n\n"
      "scalar           leaked rays  differ from rational   queries  ns per query\n",
      seams.size());
  bool faultless = true;
  for (const trial& t : trials) faultless &= report(t.name, t.exact, t.truth);
  faultless &= report("rational", trials.back().truth, trials.back().truth);
  for (const trial& t : trials) report("plain<" + t.name + ">", t.plain, t.truth);
  std::printf("\nplain<T> runs the same formulas in T's own arithmetic, with no guarantee.\n");
  return faultless;
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
  CLI::App app{"Casts rays at the seams of a closed mesh, with every scalar."};
  app.footer("Exits with 1 if an exact scalar leaks or differs, and with 2 on bad input.");
  std::string path;
  const auto* given = app.add_option("MESH", path, "An OBJ file; by default, a generated torus");
  try {
    app.parse(argc, argv);
    const bool faultless = *given ? demo::run(path, demo::load_obj(path))
                                  : demo::run("A bumpy torus", demo::bumpy_torus());
    return faultless ? 0 : 1;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "graze_demo: %s: %s\n", path.c_str(), error.what());
    return 2;
  }
}
