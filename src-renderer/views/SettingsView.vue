<script setup lang="ts">
import PageHeader from '../components/PageHeader.vue';
import { settingsSections } from '../navigation.ts';
import AboutSection from './settings/AboutSection.vue';
</script>

<template>
  <div class="page narrow">
    <PageHeader
      title="Settings"
      subtitle="These apply to this computer. A contest keeps its own settings in its file."
    />
    <component :is="section" v-for="(section, index) in settingsSections" :key="index" />
    <AboutSection />
  </div>
</template>
