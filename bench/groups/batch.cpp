// One shape against 4,096 items, beside a textbook loop. Both have AVX2 where the machine does.
#include <graze/scene/batch.hpp>
#include <graze/shape/camera.hpp>

#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "harness/shapes.hpp"
#include "textbook/boxes.hpp"
#include "textbook/frustum.hpp"

namespace bench {
namespace {

constexpr std::size_t item_count = 4096;
constexpr std::size_t query_count = 32;

/// An obb lends its pose to a camera.
constexpr kind camera = kind::obb;

template <class S, kind K>
auto query_from(const figure& x) {
  if constexpr (K == camera) {
    const graze::pose<S, d3> eye{vec_from<S>(x.at[0]), rotation_from<S>(x.turn)};
    return graze::perspective_frustum(eye, S{1}, S{1}, S{1} / S{8}, S{8});
  } else {
    return shape_from<S, K>(x);
  }
}

answer counted(std::size_t hits) { return {true, static_cast<double>(hits)}; }

/// Lists without a branch, which is the loop at its best.
template <class A, class T>
GRAZE_NOINLINE GRAZE_FLATTEN std::size_t list_by_the_book(const A a, const std::vector<T>& items,
                                                          std::size_t* out) {
  std::size_t count = 0, index = 0;
  for (const T& item : items) {
    out[count] = index++;
    if constexpr (requires { textbook::intersects(a, item); }) {
      count += textbook::intersects(a, item) ? 1U : 0U;
    } else {
      count += textbook::intersects(item, a) ? 1U : 0U;
    }
  }
  return count;
}

template <kind A, kind B>
entries entries_for(double range) {
  const auto queries = scattered(A, query_count, 1, 1), items = scattered(B, item_count, range, 2);
  const auto room = std::make_shared<std::vector<std::size_t>>(item_count);
  entries out;
  for_each_scalar([&]<class S>() {
    out.push_back(
        timed(name_of<S>, each_of(queries, query_from<S, A>),
              [room, all = graze::batch{each_of(items, shape_from<S, B>)}](const auto& a) {
                if constexpr (A == camera) {
                  return counted(all_visible(a, all, *room).size);
                } else {
                  return counted(all_overlaps(a, all, *room).size);
                }
              }));
  });
  out.push_back(timed("textbook", each_of(queries, query_from<float, A>),
                      [room, all = each_of(items, shape_from<float, B>)](const auto& a) {
                        if constexpr (A == camera) {
                          return counted(list_by_the_book(textbook::planes{a}, all, room->data()));
                        } else {
                          return counted(list_by_the_book(a, all, room->data()));
                        }
                      }));
  return out;
}

/// The items are about 2 wide, in a cube that is 24 wide or 4.
template <kind A, kind B>
void add(const std::string& name) {
  for (const auto& [title, range] : {std::pair{"/sparse", 12.0}, {"/dense", 2.0}}) {
    add_row({.name = "batch/" + name + title,
             .prepare = [within = range] { return entries_for<A, B>(within); },
             .checks = demand::same_values,
             .items_per_case = item_count});
  }
}

template <kind A>
void add_shape(const std::string& name) {
  add<A, kind::ball>(name + "-balls");
  add<A, kind::aabb>(name + "-boxes");
  if constexpr (A != camera) add<A, kind::triangle>(name + "-triangles");
}

[[maybe_unused]] const bool registered = [] {
  add_shape<kind::ball>("ball");
  add_shape<kind::aabb>("box");
  add_shape<kind::ray>("ray");
  add_shape<camera>("frustum");
  return true;
}();

}  // namespace
}  // namespace bench
