// graze's side of the contact rows. Its peers are in peers/.
#include "contacts.hpp"

#include <graze/query/contact.hpp>
#include <graze/query/manifold.hpp>

namespace bench::contacts {
namespace {

template <class Scene, class Query>
void add(const std::string& name, Scene scene, Query query) {
  add_timing<graze::fixed64>(name + "/fixed64", scene, query, of_a_search, [] {});
  add_timing<float>(name + "/float", scene, query, of_a_search, [] {});
}

template <class Scene>
void add_solid(const std::string& pair, Scene scene) {
  add("contact/" + pair, scene, [](const auto& a, const auto& b) { return graze::contact(a, b); });
  add("separation/" + pair, scene,
      [](const auto& a, const auto& b) { return graze::separation(a, b); });
}

[[maybe_unused]] const bool registered = [] {
  const auto manifold = [](const auto& a, const auto& b) { return graze::manifold(a, b); };
  add("manifold/circle-circle", circles, manifold);
  add("manifold/octagon-circle", octagon_circle, manifold);
  add("manifold/octagon-octagon", octagons, manifold);
  add_solid("ball-ball", scenes::balls);
  add_solid("obb-ball", obb_ball);
  add_solid("obb-obb", scenes::obbs);
  add_solid("obb-capsule", scenes::obb_capsule);
  return true;
}();

}  // namespace
}  // namespace bench::contacts
