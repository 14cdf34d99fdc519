#ifndef APIMETA_CLIENTS_QUERY_PUSHDOWN_H_
#define APIMETA_CLIENTS_QUERY_PUSHDOWN_H_

#include <vector>

#include "apimeta/v1/rows.pb.h"
#include "duckdb/planner/operator/logical_get.hpp"

namespace apimeta::query {

// The predicates that together are exactly equivalent to `filter`. Empty if it cannot be expressed
// as predicates.
std::vector<v1::Predicate> PredicatesOf(duckdb::ClientContext& context,
                                        const duckdb::Expression& filter,
                                        const duckdb::LogicalGet& get);

}  // namespace apimeta::query

#endif  // APIMETA_CLIENTS_QUERY_PUSHDOWN_H_
