/* A plug-in that takes no care over what it exports. */
#include <tactus.h>

TactusStatus plug_in_start(TactusSolver **solver) { return tactus_create_solver(NULL, solver); }
