#ifndef APIMETA_CORE_RESOURCE_PAGING_NAMES_H_
#define APIMETA_CORE_RESOURCE_PAGING_NAMES_H_

#include "core/resource/words.h"

namespace apimeta {

// The names that APIs give to paging parameters and fields, in the form that Squeezed() returns.
// Each list has the most reliable names first.
inline constexpr Names kSizes = {
    "perpage",     "pagesize",       "maxresults",   "limit",    "pagelimit",  "top",
    "maxpagesize", "resultsperpage", "itemsperpage", "maxitems", "maxrecords", "pagelen",
    "pagelength",  "take",           "size",         "count",    "max",        "rows"};
inline constexpr Names kOffsets = {"offset",     "pageoffset",  "startat",      "skip",
                                   "startindex", "firstresult", "startposition"};
// These may also name a time, so they count as offsets only if they are integers.
inline constexpr Names kVagueOffsets = {"start", "from"};
inline constexpr Names kPages = {"page",    "pagenumber", "pageno",
                                 "pagenum", "pageindex",  "currentpage"};
inline constexpr Names kTokens = {
    "pagetoken",   "nextpagetoken", "nexttoken",         "cursor",          "pagecursor",
    "nextcursor",  "startcursor",   "continuationtoken", "paginationtoken", "marker",
    "nextmarker",  "pageafter",     "skiptoken",         "continue",        "continuetoken",
    "aftercursor", "starttoken"};
// These parameters count as tokens only if the response has a token to pass to them.
inline constexpr Names kVagueTokens = {"after", "nextpage",     "page",  "next",
                                       "token", "continuation", "offset"};
inline constexpr Names kNextTokens = {
    "nextpagetoken",   "nexttoken", "nextcursor",     "nextmarker", "continuationtoken",
    "paginationtoken", "endcursor", "nextpagecursor", "cursor",     "marker",
    "continue",        "after",     "continuetoken",  "aftercursor"};
inline constexpr Names kLastIds = {"startingafter", "afterid", "sinceid", "startafter",
                                   "startingafterid"};
inline constexpr Names kNextUrls = {
    "odatanextlink",  "nextlink", "nextpageurl", "nextpageuri", "nexturl", "nextpagelink",
    "nextrecordsurl", "nexturi",  "nexthref",    "next",        "nextpage"};
inline constexpr Names kTotals = {"totalcount",    "total",        "totalresults",
                                  "totalitems",    "totalsize",    "totalrecords",
                                  "totalelements", "totalentries", "odatacount"};
inline constexpr Names kOtherPageFields = {
    "hasmore", "hasnext", "islast",     "count",    "previous",
    "prev",    "pages",   "totalpages", "meta",     "metadata",
    "links",   "paging",  "pagination", "pageinfo", "responsemetadata"};

inline constexpr Names kHasMores = {"hasmore",     "hasnext",        "hasnextpage", "more",
                                    "moreresults", "hasmoreresults", "istruncated"};
inline constexpr Names kIsLasts = {"islast", "islastpage", "lastpage", "last"};
// These parameters page backwards, which a read of rows never does.
inline constexpr Names kBackwards = {"endingbefore", "pagebefore", "beforeid", "beforecursor"};

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_PAGING_NAMES_H_
