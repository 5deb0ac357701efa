<script setup lang="ts">
import icon from '../../assets/icon.svg';

const { size = 24 } = defineProps<{ size?: number }>();
</script>

<template>
  <img :src="icon" :width="size" :height="size" alt="" draggable="false" />
</template>
