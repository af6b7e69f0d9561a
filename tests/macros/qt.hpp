// The macros of Qt that are ordinary words. Any use of them is an error here.
#pragma once

#define emit )
#define foreach )
#define forever )
#define signals )
#define slots )
