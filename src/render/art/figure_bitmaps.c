// The bitmaps of distant humanoids. Each kind has a narrow and a wide set of rows.
#include "render/art/costumes.h"

// clang-format off
// The bitmaps of 3 to 6 rows. `torso` replaces `chest` and `waist` in the smallest one.
#define NARROW(head, torso, chest, hat, waist, legs, thighs, boots) \
    head torso legs, head chest waist legs, hat head chest waist legs, hat head chest waist thighs boots
// The bitmaps of 7 and 8 rows.
#define WIDE(head, chest, crest, hat, shoulders, waist, shins, boots) \
    hat head shoulders chest waist shins boots, crest hat head shoulders chest waist shins boots

// Each of these macros selects one of the three heads of a set, and passes the other rows on.
#define FRONT(sizes, front, side, back, ...) sizes(front, __VA_ARGS__)
#define SIDE(sizes, front, side, back, ...)  sizes(side, __VA_ARGS__)
#define BACK(sizes, front, side, back, ...)  sizes(back, __VA_ARGS__)
#define FIRING(sizes, front, side, back, ...) FIRING_##sizes(front, __VA_ARGS__)
#define FIRING_NARROW(head, torso, chest, ...) NARROW(head, "   *   " ".8lfl8.\n", "   *   " ".8lfl8.\n", __VA_ARGS__)
#define FIRING_WIDE(head, chest, ...)          WIDE(head, "           " ".888ofo888.\n", __VA_ARGS__)

#define UNPACK(...) __VA_ARGS__
#define APPLY(view, ...) view(__VA_ARGS__)
#define BITMAPS(view, narrow, wide) \
    (const char *const[]){APPLY(view, NARROW, UNPACK narrow), APPLY(view, WIDE, UNPACK wide), nullptr}
#define FIGURE(...) \
    {{BITMAPS(FRONT, __VA_ARGS__), BITMAPS(SIDE, __VA_ARGS__), BITMAPS(BACK, __VA_ARGS__)}, BITMAPS(FIRING, __VA_ARGS__)}

static const char *const castellan_bitmaps[] = {
    "               " ".....y.y.y.....\n"
    "               " ".....yyyyy.....\n"
    "      o o      " "..a.qwkwkwq.a..\n"
    "               " "..ggqqwwwqqgg..\n"
    "               " ".qqppppyppppzzy\n"
    "               " ".qwqppyyyppqq..\n"
    "               " "qqqqqpppppqqqq.\n"
    "               " "qq.qdd...ddq.qq\n",
    nullptr};

const struct figure_bitmaps figure_bitmaps[KIND_COUNT] = {
    [KIND_GUARD] = FIGURE(
        (" _ \" _ " ".AgsgA.\n",           // front head
         " _  '_ " ".AggsA.\n",            // side head
         " _   _ " ".AgggA.\n",            // back head
         "     ==" ".cbbbGG\n",            // torso
         "      /" ".bbbbbA\n",            // chest
         " _   _ " ".AaaaA.\n",            // hat
         "     / " ".slllN.\n",            // waist
         "       " "..c.c..\n",            // legs
         "       " "..cbc..\n",            // thighs
         "       " "..l.l..\n"),           // boots
        ("    ' '    " "...dsssd...\n",    // front head
         "      '    " "...ddsss...\n",    // side head
         "           " "...ddddd...\n",    // back head
         "       _ / " ".cbbbybbcN.\n",    // chest
         "           " "....aaa....\n",    // crest
         "           " "..aaaaaaa..\n",    // hat
         "          /" "..bbbbbbb.A\n",    // shoulders
         "           " "..slllynn..\n",    // waist
         "           " "...cc.cc...\n",    // shins
         "           " "..lll.lll..\n")),  // boots
    [KIND_KNIGHT] = FIGURE(
        (" , \"   " ".Raka..\n",           // front head
         " ,  '  " ".Raak..\n",            // side head
         " ,     " ".Raaa..\n",            // back head
         "     ==" ".grrrGG\n",            // torso
         "       " ".grrrg.\n",            // chest
         "       " ".urr...\n",            // hat
         "     ==" ".uulgGG\n",            // waist
         "       " "..d.d..\n",            // legs
         "       " ".ugrgu.\n",            // thighs
         "       " "..d.d..\n"),           // boots
        ("    ' '    " "...akkka...\n",    // front head
         "      '    " "...aaakk...\n",    // side head
         "           " "...aaaaa...\n",    // back head
         "         ==" ".ugrrrrddGG\n",    // chest
         "           " "..urrr.....\n",    // crest
         "           " "...aaaaa...\n",    // hat
         "           " ".aagrwrgaa.\n",    // shoulders
         "           " ".uuglllyuu.\n",    // waist
         "           " "uu.gg.gg.uu\n",    // shins
         "           " "..ddd.ddd..\n")),  // boots
    [KIND_CROSSBOWMAN] = FIGURE(
        (" \\ \"   " ".Wjsj..\n",          // front head
         " \\  '  " ".Wjjs..\n",           // side head
         " \\     " ".Wjjj..\n",           // back head
         "     -}" ".jeeeTT\n",            // torso
         "      \\" ".jeeeeT\n",           // chest
         " \\   _ " ".WeeeE.\n",           // hat
         "     -/" ".sllnTT\n",            // waist
         "       " "..j.j..\n",            // legs
         "       " "..jej..\n",            // thighs
         "       " "..l.l..\n"),           // boots
        ("    ' '    " "...lsssl...\n",    // front head
         "      '    " "...llsss...\n",    // side head
         "           " "...lllll...\n",    // back head
         "          \\" ".jeeleeej.T\n",   // chest
         "           " "..w.ee.....\n",    // crest
         "           " "...eeeeee..\n",    // hat
         "           " "..eejjjee..\n",    // shoulders
         "         -)" "..snnnnnnTT\n",    // waist
         "           " "...jj.jj...\n",    // shins
         "           " "..lll.lll..\n")),  // boots
    [KIND_SHIELD_BEARER] = FIGURE(
        (" \\ \" / " ".WgkgW.\n",          // front head
         " \\  '/ " ".WggkW.\n",           // side head
         " \\   / " ".WgggW.\n",           // back head
         "       " ".g333g.\n",            // torso
         "       " "ag333g.\n",            // chest
         "       " ".w.g.w.\n",            // hat
         "|      " "N.lll3.\n",            // waist
         "       " "..d.d..\n",            // legs
         "       " "..d3d..\n",            // thighs
         "       " "..g.g..\n"),           // boots
        ("    ' '    " "...gkkkg...\n",    // front head
         "      '    " "...gggkk...\n",    // side head
         "           " "...ggggg...\n",    // back head
         "|          " "N.g33333g..\n",    // chest
         "           " "..w.....w..\n",    // crest
         "           " "..wgggggw..\n",    // hat
         "           " "aagg333gg..\n",    // shoulders
         "|          " "Ns.lllll...\n",    // waist
         "           " "...dd.dd...\n",    // shins
         "           " "..ggg.ggg..\n")),  // boots
    [KIND_SAPPER] = FIGURE(
        ("   \"   " ".tmkmt.\n",           // front head
         "    '  " ".tmmkt.\n",            // side head
         "       " ".tmmmt.\n",            // back head
         "       " "..tmt..\n",            // torso
         "       " "..tmt..\n",            // chest
         "       " ".t...t.\n",            // hat
         "       " "..lll..\n",            // waist
         "       " "..n.n..\n",            // legs
         "       " "..nnn..\n",            // thighs
         "       " "..l.l..\n"),           // boots
        ("    o o    " ".t.skkks.t.\n",    // front head
         "      o    " ".t.sskkk.t.\n",    // side head
         "           " ".t.skkks.t.\n",    // back head
         "           " "...ttmtt...\n",    // chest
         "           " "..t.....t..\n",    // crest
         "           " ".t..sss..t.\n",    // hat
         "           " "..ttmmmtt..\n",    // shoulders
         "           " "...lllll...\n",    // waist
         "           " "...nn.nn...\n",    // shins
         "           " "..lll.lll..\n")),  // boots
    [KIND_PLAYER] = FIGURE(
        ("   \"   " "..bkb..\n",           // front head
         "    '  " "..bbk..\n",            // side head
         "       " "..bbb..\n",            // back head
         "     ==" ".lbbbGG\n",            // torso
         "      /" ".bbbbbA\n",            // chest
         "       " "...b...\n",            // hat
         "     / " ".lbbbN.\n",            // waist
         "       " "..d.d..\n",            // legs
         "       " "..dbd..\n",            // thighs
         "       " "..l.l..\n"),           // boots
        ("    ' '    " "...bkkkb...\n",    // front head
         "      '    " "...bbbkk...\n",    // side head
         "           " "...bbbbb...\n",    // back head
         "         / " ".lbbblbblN.\n",    // chest
         "           " "....b......\n",    // crest
         "           " "....bbb....\n",    // hat
         "          /" "..bbbblbb.A\n",    // shoulders
         "           " "..slllynn..\n",    // waist
         "           " "...dd.dd...\n",    // shins
         "           " "..lll.lll..\n")),  // boots
    [KIND_CASTELLAN] = {{castellan_bitmaps, castellan_bitmaps}, nullptr},
};
// clang-format on
