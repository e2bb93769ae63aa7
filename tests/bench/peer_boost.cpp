// Boost.Graph's breadth-first search on compressed rows, stopped at the goal.
#include "input.h"

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <vector>

using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                 boost::no_property, unsigned>;

struct Counter : boost::default_bfs_visitor {
    Counter(std::vector<unsigned> &steps, long goal) : steps(steps), goal(goal) {
    }
    void tree_edge(Graph::edge_descriptor edge, const Graph &graph) const {
        steps[target(edge, graph)] = steps[source(edge, graph)] + 1;
        if (target(edge, graph) == goal) {
            printf("%u\n", steps[goal]);
            exit(0);
        }
    }

  private:
    std::vector<unsigned> &steps;
    long goal;
};

int main(int argc, char **argv) { // NOLINT(bugprone-exception-escape)
    const input maze = load_input(argc > 1 ? argv[1] : nullptr);
    std::vector<std::pair<unsigned, unsigned>> edges;
    for (long at = 0; at < maze.size; at++)
        if (maze.text[at] != '#' && maze.text[at] != '\n')
            for (const long to : {at - maze.line, at - 1, at + 1, at + maze.line})
                if (maze.text[to] != '#')
                    edges.emplace_back(at, to);
    const Graph graph(boost::edges_are_sorted, edges.begin(), edges.end(), maze.size);
    std::vector<unsigned> steps(maze.size);
    std::vector<boost::default_color_type> colors(maze.size);
    boost::queue<unsigned> queue;
    boost::breadth_first_visit(graph, maze.start, queue, Counter(steps, maze.goal), colors.data());
    puts("none");
}
