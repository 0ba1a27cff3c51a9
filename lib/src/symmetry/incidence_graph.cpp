// The incidence graph, and boost::isomorphism on it.
//
// Boost 1.74 needs care. It can answer yes wrongly unless the vertex invariant includes the degree, it leaves isolated
// vertices unmapped, it allocates an array as long as the invariant's bound, and it can be interrupted only by an
// exception from something passed to it.
#include "quod/incidence_graph.hpp"

#include <boost/graph/isomorphism.hpp>
#include <map>

#include "symmetry/deciders.hpp"

namespace quod {

IncidenceGraph incidence_graph(const LineSystem& system) {
  IncidenceGraph graph(system.point_count());
  for (const Line line : system.lines()) {
    const auto vertex = boost::add_vertex(IncidenceVertex{.is_line = true}, graph);
    for (const Point point : line) boost::add_edge(point, vertex, graph);
  }
  return graph;
}

namespace detail {
namespace {

using Vertex = IncidenceGraph::vertex_descriptor;
/// Numbers each distinct (is it a line, sorted degrees of its neighbours) from 0.
using Palette = std::map<std::pair<bool, std::vector<std::size_t>>, std::size_t>;

std::vector<std::size_t> colours_of(const IncidenceGraph& graph, Palette& palette) {
  std::vector<std::size_t> colours;
  for (const Vertex vertex : boost::make_iterator_range(boost::vertices(graph))) {
    std::vector<std::size_t> degrees;
    for (const Vertex neighbour : boost::make_iterator_range(boost::adjacent_vertices(vertex, graph))) {
      degrees.push_back(boost::degree(neighbour, graph));
    }
    std::ranges::sort(degrees);
    colours.push_back(palette.try_emplace({graph[vertex].is_line, degrees}, palette.size()).first->second);
  }
  return colours;
}

struct MeteredColour {
  using argument_type = Vertex;
  using result_type = std::size_t;

  std::size_t operator()(Vertex vertex) const {
    if (*budget == 0) throw Stopped();
    --*budget;
    return (*colours)[vertex];
  }

  const std::vector<std::size_t>* colours;
  std::uint64_t* budget;
};

void match_isolated_points(const LineSystem& a, const LineSystem& b, Matching& matching) {
  Point image = 0;
  for (Point point = 0; point < a.point_count(); ++point) {
    if (a.degree(point) > 0) continue;
    while (b.degree(image) > 0) ++image;
    matching[point] = image++;
  }
}

}  // namespace

std::optional<Matching> match_by_backtracking(const LineSystem& a, const LineSystem& b, std::uint64_t budget) {
  const IncidenceGraph graph_a = incidence_graph(a);
  const IncidenceGraph graph_b = incidence_graph(b);
  Palette palette;
  const std::vector<std::size_t> colours_a = colours_of(graph_a, palette);
  const std::vector<std::size_t> colours_b = colours_of(graph_b, palette);
  const auto index = boost::get(boost::vertex_index, graph_a);
  std::vector<Vertex> images(colours_a.size());
  if (!boost::isomorphism(graph_a, graph_b, boost::make_iterator_property_map(images.begin(), index),
                          MeteredColour{&colours_a, &budget}, MeteredColour{&colours_b, &budget}, palette.size(), index,
                          boost::get(boost::vertex_index, graph_b))) {
    return std::nullopt;
  }
  Matching matching(images.begin(), images.begin() + a.point_count());
  match_isolated_points(a, b, matching);
  return matching;
}

}  // namespace detail
}  // namespace quod
