// A campaign in which one group of fixed64's queries is compiled afresh, from a faulty library. The
// script names the group and the dimension, and links this ahead of the sound table.
#include "prove/work.hpp"
#include "table/queries.hpp"

#include <exception>
#include <iostream>
#include <string>
#include <vector>

namespace graze::harness {
namespace {

using D = GRAZE_DIMENSION;

struct groups : query_list<fixed64, D> {
  static void casts(table& out) { casts_along<ray<fixed64, D>>(out); }
  static void moves(table& out) {
    moves_among<shape>(out);
    moves_among<std::vector<shape>>(out);
  }
};

bool survives(const settings& asked) {
  const scalar& sound = scalar_named("fixed64");
  scalar faulty = sound;
  table fresh;
  groups::GRAZE_QUERIES(fresh);
  // The first overload that suits is the one that is called.
  table& queries = D::size == 2 ? faulty.flat : faulty.spatial;
  queries.insert(queries.begin(), fresh.begin(), fresh.end());

  const proof done = carry_out(asked, table_work(asked, faulty, sound), {.fail_fast = true});
  print(done, true, std::cout);
  return done.total().disagreements == 0;
}

}  // namespace
}  // namespace graze::harness

int main(int argc, char** argv) {
  try {
    graze::harness::settings asked;
    if (argc > 1) asked.filter = argv[1];
    if (argc > 2) asked.cases = std::stoull(argv[2]);
    return graze::harness::survives(asked) ? 0 : 1;
  } catch (const std::exception& problem) {
    std::cerr << problem.what() << '\n';
    return 2;
  }
}
