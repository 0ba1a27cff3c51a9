// A line system as a Boost.Graph graph: a vertex for each point and each line, and an edge where one lies on the other.
#pragma once

#include <boost/graph/adjacency_list.hpp>

#include "quod/line_system.hpp"

namespace quod {

struct IncidenceVertex {
  bool is_line = false;
};

using IncidenceGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, IncidenceVertex>;

/// Point p is vertex p, and line i is vertex `point_count() + i`.
IncidenceGraph incidence_graph(const LineSystem& system);

}  // namespace quod
