#include "bootutil/image.h"
